package eval

import "inarow/internal/engine/tally"

// The general weights, in the order of tally.Feature. inarow train general prints them.
var (
	withGravity = tally.Weights{
		{3, 12, 17, 29, 3, 7, 0, 4, 65, 35, 5, 80, 11, 2, 36},
		{7, 14, 16, 23, 3, 6, 0, 4, 83, 30, 9, 23, 83, 3, 42},
	}
	withoutGravity = tally.Weights{
		{0, 25, 0, 0, 12, 0, 3, 0, 0, 0, 0, 0, 0, 37, 18},
		{0, 26, 0, 0, 11, 0, 3, 0, 0, 0, 0, 0, 0, 38, 18},
	}
)
