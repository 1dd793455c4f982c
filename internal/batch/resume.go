package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"inarow/internal/fileio"
)

const (
	stateVersion = 1
	saveEvery    = 250 * time.Millisecond
)

// state lies beside an output file, and says how much of that file is whole.
type state struct {
	Version  int    `json:"version"`
	Settings string `json:"settings"`
	Mark
}

// An OutFile is a job's output, with the state that lets it be resumed.
type OutFile struct {
	*os.File
	statePath string // empty if the file is a device or a pipe
	state     state
	saved     time.Time
}

// OpenOut opens a job's output. With resume set, it keeps what an earlier run with the same
// settings had finished, and drops the rest. Otherwise it begins anew.
func OpenOut(path, settings string, resume bool) (*OutFile, error) {
	o := &OutFile{state: state{Version: stateVersion, Settings: settings}}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() && !resume {
		o.File, err = os.OpenFile(path, os.O_WRONLY, 0)
		return o, err
	}
	if o.statePath = path + ".state"; resume && err == nil {
		if err := o.load(info.Size()); err != nil {
			return nil, fmt.Errorf("cannot resume %s: %w", path, err)
		}
	}
	// The state goes first: a file may be longer than its state says, but never shorter.
	if err := o.save(); err != nil {
		return nil, err
	}
	if o.File, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	_, err = o.Seek(o.state.Bytes, io.SeekStart)
	return o, errors.Join(err, o.Truncate(o.state.Bytes))
}

func (o *OutFile) load(size int64) error {
	data, err := os.ReadFile(o.statePath)
	if errors.Is(err, fs.ErrNotExist) && size == 0 {
		return nil
	} else if err != nil {
		return err
	}
	var old state
	switch err := json.Unmarshal(data, &old); {
	case err != nil || min(old.Bytes, old.Records) < 0:
		return fmt.Errorf("%s is damaged", o.statePath)
	case old.Version != stateVersion:
		return fmt.Errorf("its state has format version %d, and this inarow reads version %d", old.Version, stateVersion)
	case old.Settings != o.state.Settings:
		return fmt.Errorf("it was begun with other settings: %s", old.Settings)
	case size < old.Bytes:
		return errors.New("it is shorter than when it was last written")
	}
	o.state = old
	return nil
}

func (o *OutFile) save() error {
	data, _ := json.Marshal(o.state) // this type always encodes
	o.saved = time.Now()
	return fileio.WriteBytes(o.statePath, append(data, '\n'))
}

// From returns where the job goes on.
func (o *OutFile) From() Mark { return o.state.Mark }

// Checkpoint records a mark, unless it has just recorded one.
func (o *OutFile) Checkpoint(mark Mark) error {
	if time.Since(o.saved) < saveEvery {
		return nil
	}
	return o.record(mark)
}

func (o *OutFile) record(mark Mark) error {
	if o.statePath == "" || mark == o.state.Mark {
		return nil
	}
	if err := o.Sync(); err != nil {
		return err
	}
	o.state.Mark = mark
	return o.save()
}

// Finish records the last mark, and closes the file.
func (o *OutFile) Finish(mark Mark) error { return errors.Join(o.record(mark), o.Close()) }
