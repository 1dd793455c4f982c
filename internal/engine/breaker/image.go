package breaker

import "inarow/board"

// An image maps sets of cells through a symmetry, and back.
type image struct{ to, from mapping }

// A mapping holds the image of each value of each byte of a set.
type mapping [8][256]cells

func (m *mapping) of(set cells) cells {
	return m[0][uint8(set)] | m[1][uint8(set>>8)] | m[2][uint8(set>>16)] | m[3][uint8(set>>24)] |
		m[4][uint8(set>>32)] | m[5][uint8(set>>40)] | m[6][uint8(set>>48)] | m[7][uint8(set>>56)]
}

func (m *mapping) add(cell, image uint8) {
	for value := range 256 {
		m[cell/8][value] |= cells(value>>(cell%8)&1) << image
	}
}

func imagesOf(g *board.Game, numbers [board.MaxSquares]uint8) []image {
	images := make([]image, g.Symmetries()-1)
	for i := range images {
		for s := range g.Cells().Squares() {
			cell, other := numbers[s], numbers[g.Image(s, i+1)]
			images[i].to.add(cell, other)
			images[i].from.add(other, cell)
		}
	}
	return images
}
