//go:build race || !(unix || windows)

package tt

import "errors"

const maxHeapMiB = 4096

// reserve uses Go's heap, the only memory that the race detector sees.
func reserve(bytes int) (block []byte, release func(), err error) {
	if bytes>>20 > maxHeapMiB {
		return nil, nil, errors.New("this build keeps tables on the heap, up to 4 GiB")
	}
	return make([]byte, bytes), func() {}, nil
}

// discard does nothing: the heap takes a block back only whole.
func discard([]byte) {}
