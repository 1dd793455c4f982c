package cli

import (
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A meter shows progress and the time left on a terminal, once a job has run for a while.
// Elsewhere it does nothing. Any goroutine may use it.
type meter struct {
	console *console
	label   string
	visible bool
	start   time.Time

	mu  sync.Mutex
	bar *progressbar.ProgressBar
	// first is how much was done before this run, which must not count towards the speed.
	first, total int64
}

func (c *console) newMeter(label string) *meter {
	return &meter{console: c, label: label, visible: c.errIsTerminal(), start: time.Now(), first: -1}
}

// show takes a total of 0 for a job of unknown size.
func (m *meter) show(done, total int64) {
	const quiet = 500 * time.Millisecond
	if !m.visible {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if total != m.total || m.first < 0 {
		m.bar, m.total, m.first, m.start = nil, total, done, time.Now()
	}
	if time.Since(m.start) < quiet {
		return
	}
	if m.bar == nil {
		size := total - m.first
		if size <= 0 {
			size = -1 // a spinner
		}
		m.bar = progressbar.NewOptions64(size,
			progressbar.OptionSetWriter(m.console.err), progressbar.OptionSetDescription(m.label),
			progressbar.OptionThrottle(quiet/4), progressbar.OptionSetPredictTime(true), progressbar.OptionSetElapsedTime(true),
			progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = m.bar.Set64(done - m.first) // progress is not worth failing a job for
}

func (m *meter) showCount(done, total int) { m.show(int64(done), int64(total)) }

// hide takes the bar off the screen, until the next show.
func (m *meter) hide() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}
