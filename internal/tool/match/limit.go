package match

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// A Limit is how long an engine may think. The parts that are not zero all apply.
type Limit struct {
	Time, Increment time.Duration
	MoveTime        time.Duration
	Depth           int
	Nodes           uint64
}

// DefaultLimit is for an engine that is given none.
var DefaultLimit = Limit{Time: time.Second, Increment: 10 * time.Millisecond}

const (
	maxTime  = 1000 * time.Hour
	maxDepth = 1000
)

// Set reads one part: tc, movetime, depth or nodes.
func (l *Limit) Set(key, value string) error {
	var ok bool
	var want string
	switch key {
	case "tc":
		base, increment, hasIncrement := strings.Cut(value, "+")
		if l.Time, ok = parseTime(base, time.Second, time.Millisecond); ok && hasIncrement {
			l.Increment, ok = parseTime(increment, time.Second, 0)
		}
		want = "seconds for the game and for each move, such as 10 or 1+0.01"
	case "movetime":
		l.MoveTime, ok = parseTime(value, time.Millisecond, time.Millisecond)
		want = "a time such as 200 (milliseconds) or 1.5s"
	case "depth":
		depth, err := strconv.Atoi(value)
		l.Depth, ok = depth, err == nil && depth >= 1 && depth <= maxDepth
		want = fmt.Sprint("a number from 1 to ", maxDepth)
	case "nodes":
		nodes, err := strconv.ParseUint(value, 10, 63)
		l.Nodes, ok = nodes, err == nil && nodes >= 1
		want = "a whole number above 0"
	default:
		return fmt.Errorf("unknown limit %.20q", key)
	}
	if !ok {
		return fmt.Errorf("%s %.20q is not %s", key, value, want)
	}
	return nil
}

// parseTime reads a time with a unit, or a number of the given unit.
func parseTime(text string, unit, least time.Duration) (time.Duration, bool) {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		n = math.Round(n * float64(unit))
		return time.Duration(n), n >= float64(least) && n <= float64(maxTime)
	}
	d, err := time.ParseDuration(text)
	return d, err == nil && d >= least && d <= maxTime
}

// clockText writes the clock as PGN does.
func (l Limit) clockText() string {
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d)/1e9, 'f', -1, 64) }
	switch {
	case l.Time == 0:
		return "-"
	case l.Increment == 0:
		return seconds(l.Time)
	}
	return seconds(l.Time) + "+" + seconds(l.Increment)
}

// String writes the limit as an engine's settings.
func (l Limit) String() string {
	var parts []string
	if l.Time > 0 {
		parts = append(parts, "tc="+l.clockText())
	}
	if l.MoveTime > 0 {
		parts = append(parts, fmt.Sprint("movetime=", l.MoveTime))
	}
	if l.Depth > 0 {
		parts = append(parts, fmt.Sprint("depth=", l.Depth))
	}
	if l.Nodes > 0 {
		parts = append(parts, fmt.Sprint("nodes=", l.Nodes))
	}
	return strings.Join(parts, " ")
}
