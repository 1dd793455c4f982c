package prove

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"inarow/board"
	"inarow/internal/engine/guide"
	"inarow/internal/fileio"
	"inarow/search/solver"
)

// The files of a folder. Workers only add results, each under a name of its own. All else has one writer at a time.
const (
	settingsName = "proof"
	treeName     = "tree"
	roundName    = "round"
	guideName    = "guide"
	resultsName  = "results"

	resultSuffix, refusedSuffix = ".result", ".refused"
)

// Outputs returns the files that the one writer of a folder must claim.
func Outputs(dir string) []fileio.Output {
	return []fileio.Output{
		{Path: filepath.Join(dir, treeName+fileio.JournalSuffix), Kind: treeKind.guard()},
		{Path: filepath.Join(dir, settingsName), Kind: settingsKind.guard()},
		{Path: filepath.Join(dir, roundName), Kind: roundKind.guard()},
		{Path: filepath.Join(dir, guideName), Kind: fileio.Beginning("an inarow guide", guide.Magic)},
	}
}

// A Folder is a proof, with all the results that it had when it was opened.
type Folder struct {
	Guide *solver.Guide // nil if it has none

	dir      string
	settings Settings
	start    board.Position
	moves    []board.Square // from start to the root
	*tree
	round round
	note  func(string)

	taken    map[string]bool // the results in the tree, by ID
	allNodes uint64
	allCores float64
	waiting  map[string]*result // by path; nil for one that the tree's file has already
	refused  []string
	treeFile *fileio.Log // nil for a reader
}

// Open reads a folder and changes nothing. Note is told of each result that is refused.
func Open(dir string, note func(string)) (*Folder, error) {
	s, err := ReadSettings(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, settings: s, note: note, taken: map[string]bool{}, waiting: map[string]*result{}}
	root, start, moves, err := s.Root()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path(settingsName), err)
	}
	f.start, f.moves, f.tree = start, moves, newTree(root, s.Exact, s.LeafNodes)
	if f.Guide, err = solver.OpenGuide(f.path(guideName)); unlessMissing(err) != nil {
		return nil, err
	}
	// In this order, a writer that is at work can hide nothing: it adds to the tree before it
	// removes a result or writes a round.
	if err := readFile(f.path(roundName), roundKind, &f.round); unlessMissing(err) != nil {
		note(err.Error())
	}
	results, err := f.readResults()
	if err = cmp.Or(err, f.readTree()); err != nil {
		return nil, err
	}
	for _, r := range results {
		if f.waiting[r.source] = nil; !f.taken[r.ID] {
			if f.waiting[r.source], err = r, f.take(r); err != nil {
				return nil, err
			}
		}
	}
	return f, nil
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (f *Folder) path(names ...string) string { return filepath.Join(f.dir, filepath.Join(names...)) }

func (f *Folder) checkResult(r *result) error {
	if r.Proof != f.settings.ID {
		return errors.New("it is from another proof")
	} else if !r.isSound() {
		return errDamaged
	}
	return nil
}

func (f *Folder) readResults() (results []*result, err error) {
	entries, err := os.ReadDir(f.path(resultsName))
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), resultSuffix) {
			continue
		}
		r := &result{source: f.path(resultsName, entry.Name())}
		err := readFile(r.source, resultKind, r)
		if err == nil {
			if err = f.checkResult(r); err != nil {
				err = fmt.Errorf("%s: %w", r.source, err)
			}
		}
		if err == nil {
			results = append(results, r)
		} else if unlessMissing(err) != nil {
			f.refused = append(f.refused, r.source)
			f.note("refused " + err.Error())
		}
	}
	return results, unlessMissing(err)
}

func (f *Folder) readTree() error {
	path := f.path(treeName + fileio.JournalSuffix)
	data, err := os.ReadFile(path)
	if err != nil || len(data) == 0 {
		return unlessMissing(err)
	}
	if data, err = treeKind.records(data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	number := 1
	for line := range bytes.Lines(data[:wholeLines(data)]) {
		number++
		r := &result{source: fmt.Sprintf("line %d of %s", number, path)}
		if err := cmp.Or(decode(line, r), f.checkResult(r)); err != nil {
			return fmt.Errorf("%s: %w; without that line, only its work is done again", r.source, err)
		} else if err := f.take(r); err != nil {
			return err
		}
	}
	return nil
}

// wholeLines leaves out what a crash has cut short, or a writer has not finished.
func wholeLines(data []byte) int { return bytes.LastIndexByte(data, '\n') + 1 }

func (f *Folder) take(r *result) error {
	f.count(r)
	for _, found := range r.Facts {
		if err := f.learn(found, r.source); err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) count(r *result) {
	f.taken[r.ID], f.allCores = true, f.allCores+r.Cores
	for _, found := range r.Facts {
		f.allNodes += found.Nodes
	}
}

// Keep opens a folder for its one writer, who has claimed Outputs, and moves the waiting results
// into the tree. Settings with no ID begin a proof. A guide's file, if given, is stored for all workers.
func Keep(dir string, s Settings, guideFile []byte, note func(string)) (*Folder, error) {
	s.ID = cmp.Or(s.ID, rand.Text())
	err := cmp.Or(os.MkdirAll(filepath.Join(dir, resultsName), 0o777), writeFile(filepath.Join(dir, settingsName), settingsKind, &s))
	if err == nil && guideFile != nil {
		err = fileio.WriteBytes(filepath.Join(dir, guideName), guideFile)
	}
	if err != nil {
		return nil, err
	}
	f, err := Open(dir, note)
	if err != nil {
		return nil, err
	}
	if f.treeFile, err = fileio.OpenLog(f.path(treeName), treeKind.title(), wholeLines); err != nil {
		return nil, err
	}
	if err := f.moveResults(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *Folder) moveResults() (err error) {
	paths := slices.Sorted(maps.Keys(f.waiting)) // the order in which the tree took them
	for _, path := range paths {
		if r := f.waiting[path]; r != nil && err == nil {
			err = f.treeFile.Add(encode(r))
		}
	}
	if err = cmp.Or(err, f.treeFile.Sync()); err != nil {
		return err
	}
	for _, path := range paths {
		err = cmp.Or(err, os.Remove(path))
	}
	for _, path := range f.refused {
		err = cmp.Or(err, os.Rename(path, path+refusedSuffix))
	}
	f.waiting = nil
	return err
}

// Close ends a writer's work.
func (f *Folder) Close() error { return f.treeFile.Close() }
