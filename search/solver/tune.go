package solver

import (
	"os"
	"strconv"
)

func P(n string, d int) int {
	if v, e := strconv.Atoi(os.Getenv(n)); e == nil {
		return v
	}
	return d
}
