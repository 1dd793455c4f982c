package interrupt

import (
	"os"
	"runtime"
	"strconv"
	"time"
)

// ExitWithParent ends the process when the one that INAROW_PARENT names has ended. A closed pipe
// cannot do that, since a long solve neither reads nor writes.
func ExitWithParent() {
	const variable, pause = "INAROW_PARENT", 200 * time.Millisecond
	parent, err := strconv.Atoi(os.Getenv(variable))
	if err != nil {
		return
	}
	os.Unsetenv(variable) // our own children have another parent
	go func() {
		if runtime.GOOS != "windows" {
			for os.Getppid() == parent {
				time.Sleep(pause)
			}
		} else if process, err := os.FindProcess(parent); err == nil {
			_, _ = process.Wait()
		}
		os.Exit(1)
	}()
}
