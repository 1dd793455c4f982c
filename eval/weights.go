package eval

import "inarow/internal/tally"

// The general weights, in the order of tally.Feature. inarow train general prints them.
var (
	withGravity = tally.Weights{
		{10, 8, 14, 22, 3, 5, 2, 1, 60, 10, 10, 100, 40, 2, 10},
		{10, 8, 14, 22, 3, 5, 2, 1, 60, 20, 10, 80, 60, 2, 10},
	}
	withoutGravity = tally.Weights{
		{60, 30, 0, 0, 10, 0, 3, 0, 0, 0, 0, 0, 0, 20, 20},
		{60, 30, 0, 0, 10, 0, 3, 0, 0, 0, 0, 0, 0, 20, 20},
	}
)
