package tt

import "inarow/internal/bucket"

// Bounds is the solver's table: proved bounds on the scores of positions, of any game.
// An entry never goes stale. The odds that a probe is answered by another position's
// entry are below 2^-61.
type Bounds struct{ memory }

// NewBounds returns an empty table of the given size.
func NewBounds(bytes int64) (*Bounds, error) {
	m, err := allocate(bytes)
	if err != nil {
		return nil, err
	}
	return &Bounds{m}, nil
}

// Entries is the solver's way in.
func (t *Bounds) Entries() bucket.Bounds { return t.buckets }
