//go:build !amd64 || purego

package vector

const hasAVX2 = false

var (
	activateAVX2 = activatePortable
	correctAVX2  = correctPortable
	dotAVX2      = dotPortable
	addAVX2      = addPortable
)
