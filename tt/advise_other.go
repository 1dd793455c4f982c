//go:build unix && !linux && !race

package tt

func adviseHugePages([]byte) {}
