// Package timetext reads a length of time as every command and the API take it.
package timetext

import (
	"fmt"
	"time"
)

// Parse reads a positive time with a unit (1.5s, 200ms), or a number of milliseconds, as in UCI.
func Parse(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "ms")
	}
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("%.20q is not a time such as 200 (milliseconds), 1.5s or 10m", text)
	}
	return d, nil
}
