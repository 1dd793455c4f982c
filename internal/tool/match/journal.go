package match

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"inarow/internal/format/pgn"
)

// A journal is the PGN file. It is the only record of the results, so no other can disagree with it.
// Games are only ever appended, and a kill can tear none but the last.
type journal struct {
	config   *Config
	schedule schedule
	file     *os.File
}

var errForeignGame = errors.New("the game is not from this match")

// openJournal starts the PGN, or on a resumed match passes its games to recall.
func openJournal(c *Config, s schedule, recall func(game) error) (*journal, error) {
	file, err := os.OpenFile(c.PGN, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &journal{c, s, file}
	if err := j.begin(recall); err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", c.PGN, err)
	}
	return j, nil
}

func (j *journal) begin(recall func(game) error) error {
	info, err := j.file.Stat()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	case isLockedElsewhere(j.file):
		return errors.New("another match is writing it")
	}
	current, err := describe(j.config)
	switch {
	case err != nil:
		return err
	case info.Size() == 0:
		return current.save(SettingsPath(j.config.PGN))
	case !j.config.Resume:
		return errors.New("it exists: give --resume to go on with its match, or name another file")
	}
	earlier, err := loadSettings(SettingsPath(j.config.PGN))
	if err == nil {
		err = earlier.compare(current)
	}
	if err == nil {
		err = j.replay(recall)
	}
	if err != nil {
		return fmt.Errorf("cannot resume: %w", err)
	}
	return nil
}

// replay reads the whole games, and leaves the file ready for the next.
func (j *journal) replay(recall func(game) error) error {
	const maxGameBytes = 64 << 10
	var (
		in     = bufio.NewReaderSize(j.file, maxGameBytes)
		parser pgn.Parser
		whole  int64  // the bytes up to the end of the last whole game
		rest   []byte // what has been read since
	)
	for number := 1; ; number++ {
		line, err := in.ReadSlice('\n')
		if rest = append(rest, line...); err == io.EOF {
			return j.dropTail(whole, string(rest))
		} else if err == bufio.ErrBufferFull || len(rest) > maxGameBytes {
			return fmt.Errorf("line %d: %w", number, errForeignGame)
		} else if err != nil {
			return err
		}
		if ended, _ := parser.Feed(string(line)); ended {
			g, err := j.parse(parser.Game)
			if err == nil {
				err = recall(g)
			}
			if err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
			parser, whole, rest = pgn.Parser{}, whole+int64(len(rest)), rest[:0]
		}
	}
}

// dropTail cuts off what follows the last whole game, provided that it is the start of one of ours.
func (j *journal) dropTail(whole int64, tail string) error {
	const header = `[Event "` + event + `"]`
	torn := strings.Trim(tail, "\x00\r\n ") // a power cut can leave zeros
	if !strings.HasPrefix(header, torn) && (!strings.HasPrefix(torn, header) || strings.Count(torn, header) > 1) {
		return errors.New("it ends in text that is not from this match")
	}
	if torn != "" {
		j.config.note("the last game in " + j.config.PGN + " was cut short, and is played again")
	}
	if err := j.file.Truncate(whole); err != nil {
		return err
	}
	_, err := j.file.Seek(whole, io.SeekStart)
	if err == nil && whole > 0 {
		_, err = j.file.WriteString("\n")
	}
	return err
}

func (j *journal) append(g game) error {
	_, err := j.file.WriteString(j.format(g))
	return err
}

func (j *journal) close() error { return errors.Join(j.file.Sync(), j.file.Close()) }
