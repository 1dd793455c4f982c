package book

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/dgryski/go-farm"

	"inarow/board"
	"inarow/internal/engine/bookfile"
	"inarow/internal/fileio"
)

// A journal keeps the scores that a build has found so far: one line that names the format
// and the game, then records of a position's number, its score and a checksum of both.
// A score is true whatever build found it, so any build of that game may use the journal.
type journal struct {
	mu     sync.Mutex
	file   *os.File
	scores bookfile.Scores // by the numbers of a book, not by those in the file
	stored bookfile.Numbering1
	book   bookfile.Numbering
	synced time.Time
}

const (
	recordBytes = 8 + 1 + 4
	syncEvery   = 10 * time.Second
)

func openJournal(path string, scope bookfile.Scope) (*journal, error) {
	title := fmt.Appendf(nil, "inarow book journal 1 %v\n", scope.Game)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = title, fileio.WriteBytes(path, title)
	}
	if err != nil {
		return nil, err
	}
	rest, ok := bytes.CutPrefix(data, title)
	if !ok {
		return nil, fmt.Errorf("%s is not the journal of a book for %v: move it away", path, scope.Game)
	}
	j := &journal{scores: bookfile.Scores{}, stored: bookfile.NewNumbering1(scope.Game), book: bookfile.NewNumbering(scope.Game), synced: time.Now()}
	for ; len(rest) >= recordBytes; rest = rest[recordBytes:] {
		// A record that a crash spoiled is simply solved again.
		if number, score := binary.LittleEndian.Uint64(rest), int8(rest[8]); bytes.HasPrefix(rest, record(number, score)) {
			if p, err := j.stored.Position(number); err == nil {
				j.scores[j.book.Number(p)] = score
			}
		}
	}
	if err := os.Truncate(path, int64(len(data)-len(rest))); err != nil {
		return nil, err
	}
	j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return j, err
}

func record(number uint64, score int8) []byte {
	r := append(binary.LittleEndian.AppendUint64(nil, number), byte(score))
	return binary.LittleEndian.AppendUint32(r, farm.Fingerprint32(r))
}

func (j *journal) add(p board.Position, score int8) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.scores[j.book.Number(p)] = score
	if _, err := j.file.Write(record(j.stored.Number(p), score)); err != nil || time.Since(j.synced) < syncEvery {
		return err
	}
	j.synced = time.Now()
	return j.file.Sync()
}
