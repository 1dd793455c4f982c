package protocol

import (
	"fmt"
	"strings"

	"inarow/board"
	"inarow/board/notation"
	"inarow/search"
)

const (
	noScore = "info depth 0 score cp 0"
	noMove  = "bestmove (none)"
)

// A reporter writes a search's reports, with the settings that held when it began.
type reporter struct {
	position board.Position
	dialect  dialect
	style    notation.Style
	showWDL  bool
	multiPV  bool
}

func (r reporter) info(report search.Report) (lines []string) {
	for i, line := range report.Lines {
		if i == 0 { // clients take its score for the position's
			line.Score = report.Chosen()
		}
		var text strings.Builder
		fmt.Fprintf(&text, "info depth %d", report.Depth)
		if r.multiPV {
			fmt.Fprintf(&text, " multipv %d", i+1)
		}
		text.WriteString(" score " + r.score(line.Score))
		if r.showWDL {
			win, draw, loss := line.Odds()
			fmt.Fprintf(&text, " wdl %d %d %d", win, draw, loss)
		}
		fmt.Fprintf(&text, " nodes %d nps %.0f time %d seldepth %d pv %s", report.Nodes, float64(report.Nodes)/max(report.Time.Seconds(), 1e-6),
			report.Time.Milliseconds(), report.SelDepth, r.style.Moves(r.position.Game(), line.Moves))
		lines = append(lines, text.String())
	}
	return lines
}

func (r reporter) score(s search.Score) string {
	plies := s.Mate(r.position)
	switch {
	case s.Decided() && plies == 0:
		return "cp 0"
	case plies == 0:
		return fmt.Sprint("cp ", s.Estimate)
	case r.dialect.mateInPlies:
		return fmt.Sprint("mate ", plies)
	case plies > 0:
		return fmt.Sprint("mate ", (plies+1)/2)
	}
	return fmt.Sprint("mate ", plies/2)
}

// conclusion is the last info of a search.
func (r reporter) conclusion(report search.Report) []string {
	switch {
	case r.position.Lost():
		return []string{"info depth 0 score mate 0"}
	case len(report.Lines) == 0:
		return []string{noScore}
	case report.Exact():
		// Not "score": clients look for that word anywhere in a line.
		return append([]string{fmt.Sprint("info string exact ", report.Lower)}, r.info(report)...)
	}
	return r.info(report)
}

func (r reporter) choice(report search.Report) string {
	if len(report.Lines) == 0 {
		return noMove
	}
	g, moves := r.position.Game(), report.Lines[0].Moves
	text := "bestmove " + r.style.Move(g, moves[0])
	if r.dialect.namesPonderMove && len(moves) > 1 {
		text += " ponder " + r.style.Move(g, moves[1])
	}
	return text
}
