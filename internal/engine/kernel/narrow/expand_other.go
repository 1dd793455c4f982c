//go:build !amd64 || purego

package narrow

import "inarow/internal/engine/kernel"

func accelerated(*portable) []kernel.Kernel { return nil }
