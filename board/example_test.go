package board_test

import (
	"fmt"

	"inarow/board"
)

func Example() {
	p := board.ConnectFour().Start()
	for _, column := range []int{3, 3, 4, 4, 5, 5} {
		p = p.Play(p.Drop(column))
	}
	fmt.Println(p.Mover(), "player to move, with", p.Threats(board.First).Count(), "threats")
	fmt.Println(p.Play(p.Drop(2)).Lost())
	// Output:
	// first player to move, with 2 threats
	// true
}
