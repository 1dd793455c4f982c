package prove

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"inarow/board"
	"inarow/board/notation"
)

// Settings say what a folder proves.
type Settings struct {
	ID        string `json:"id"` // tells its results from those of any other proof
	Game      string `json:"game"`
	Board     string `json:"board,omitempty"` // a FEN to play the moves from, in place of the empty board
	Moves     string `json:"moves,omitempty"`
	Exact     bool   `json:"exact,omitempty"`
	LeafNodes uint64 `json:"leaf_nodes"`
}

// ErrNoProof is the cause when a folder holds none.
var ErrNoProof = errors.New("holds no proof; prove run or prove plan begins one")

// ReadSettings returns those of a folder.
func ReadSettings(dir string) (s Settings, err error) {
	if err = readFile(filepath.Join(dir, settingsName), settingsKind, &s); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s %w", dir, ErrNoProof)
	}
	return s, err
}

// SetRoot sets the position, which some moves reach from start.
func (s *Settings) SetRoot(start board.Position, moves []board.Square) {
	g := start.Game()
	if s.Game, s.Board, s.Moves = g.String(), "", notation.Square.Moves(g, moves); start != g.Start() {
		s.Board = notation.FEN(start)
	}
}

// Root returns the position, and the moves that reach it from start.
func (s Settings) Root() (root, start board.Position, moves []board.Square, err error) {
	g, err := board.ParseGame(s.Game)
	if err != nil {
		return root, start, nil, err
	}
	if start = g.Start(); s.Board != "" {
		if start, err = notation.ParseFEN(g, s.Board); err != nil {
			return root, start, nil, err
		}
	}
	root, moves, err = notation.Square.ParseMoves(start, s.Moves)
	return root, start, moves, err
}
