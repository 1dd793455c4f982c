package batch

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"sync"
	"time"

	"inarow/internal/fileio"
)

const (
	saveEvery       = 250 * time.Millisecond
	maxPendingBytes = 4 << 20
)

// An OutFile is a job's output, with the state that lets it be resumed.
type OutFile struct {
	file      *os.File
	statePath string

	saving sync.Mutex
	state  state
	saved  time.Time
	err    error // after a failed write, the state must stay as it is

	mu      sync.Mutex
	pending []byte // rows that no state announces yet
}

// SetAsideUnfinished moves away the rows of a job that did not come to its end, and returns
// their new name, or "" if there were none. A state of version 1 does not say, so its rows are kept.
func SetAsideUnfinished(path string) (string, error) {
	old, err := readState(path + StateSuffix)
	if info, missing := os.Stat(path); missing != nil || info.Size() == 0 || errors.Is(err, fs.ErrNotExist) || err == nil && old.Finished {
		return "", nil
	}
	return fileio.SetAside(path, StateSuffix)
}

// Wrote reports whether a file begins with the rows that its state describes.
func Wrote(path string) bool {
	old, err := readState(path + StateSuffix)
	file, openErr := os.Open(path)
	if err != nil || openErr != nil {
		return false
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, err = io.CopyN(sum, file, old.Bytes)
	return err == nil && old.Bytes > 0 && sum.Sum32() == old.Output
}

// OpenOut opens a job's output, which is a regular file. With resume set, it keeps what an earlier
// run with the same settings had finished. Otherwise it begins anew.
func OpenOut(path, settings string, resume bool) (o *OutFile, err error) {
	o = &OutFile{statePath: path + StateSuffix, state: state{Version: stateVersion, Settings: settings}}
	resume = resume && hasContent(path)
	if o.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	if resume {
		if err := o.recall(); err != nil {
			o.file.Close()
			return nil, fmt.Errorf("cannot resume %s: %w", path, err)
		}
	}
	if err = o.file.Truncate(o.state.Bytes); err == nil {
		_, err = o.file.Seek(o.state.Bytes, io.SeekStart)
	}
	if err == nil && !resume {
		err = o.state.write(o.statePath)
	}
	if err != nil {
		o.file.Close()
		return nil, err
	}
	return o, nil
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

// recall finds the last stage that the file holds whole.
func (o *OutFile) recall() error {
	old, err := readState(o.statePath)
	if err != nil {
		return err
	} else if old.Settings != o.state.Settings {
		return fmt.Errorf("it was begun with other settings: %s", old.Settings)
	}
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, o.file, old.Bytes); err == io.EOF {
		return errors.New("it is shorter than when it was last written")
	} else if err != nil {
		return err
	}
	intact := sum.Sum32() == old.Output
	if old.Version == 1 { // it has no checksum, but it ended at the end of a row
		last := []byte{'\n'}
		_, _ = o.file.ReadAt(last, old.Bytes-1) // an empty file has none
		old.Output, intact = sum.Sum32(), last[0] == '\n'
	} else if more, err := io.Copy(sum, o.file); err != nil {
		return err
	} else if intact = intact && old.Bytes+more <= old.Next.Bytes; sum.Sum32() == old.Next.Output {
		old.stage = old.Next
	}
	if !intact {
		return errors.New("it was changed after the job wrote it")
	}
	o.state.stage, o.state.Next, o.state.Finished = old.stage, old.stage, old.Finished
	return nil
}

// From returns where the job goes on. It holds until the first Checkpoint.
func (o *OutFile) From() Mark { return o.state.Mark }

// Write keeps rows for the next Checkpoint. It waits only for a disk that has fallen far behind.
func (o *OutFile) Write(rows []byte) (int, error) {
	o.mu.Lock()
	o.pending = append(o.pending, rows...)
	behind := len(o.pending) > maxPendingBytes
	if o.mu.Unlock(); behind {
		o.saving.Lock()
		defer o.saving.Unlock()
	}
	return len(rows), nil
}

// Checkpoint writes the rows up to a mark, unless it has just written some.
func (o *OutFile) Checkpoint(mark Mark) error {
	if mark == o.state.Next.Mark || time.Since(o.saved) < saveEvery && mark.Bytes-o.state.Next.Bytes < maxPendingBytes {
		return nil
	}
	return o.advance(mark, false)
}

func (o *OutFile) advance(mark Mark, finished bool) error {
	o.saving.Lock()
	defer o.saving.Unlock()
	if o.err != nil {
		return o.err
	}
	o.mu.Lock()
	rows := o.pending[:mark.Bytes-o.state.Next.Bytes]
	o.pending = o.pending[len(rows):]
	o.mu.Unlock()

	err := o.file.Sync()
	if err == nil {
		o.state.stage, o.state.Finished = o.state.Next, finished
		o.state.Next = stage{mark, crc32.Update(o.state.Output, crc32.IEEETable, rows)}
		err = o.state.write(o.statePath)
	}
	if o.saved = time.Now(); err == nil {
		_, err = o.file.Write(rows)
	}
	o.err = err
	return err
}

// Finish writes the rows up to the last mark, and says whether the job has come to its end.
func (o *OutFile) Finish(mark Mark, finished bool) error {
	if mark != o.state.Next.Mark {
		if err := o.advance(mark, false); err != nil {
			return err
		}
	}
	return o.advance(mark, finished)
}

// Close closes the file. Without Finish, it is left as a crash would leave it.
func (o *OutFile) Close() error { return o.file.Close() }
