//go:build !amd64 || purego

package narrow

import "inarow/internal/engine/kernel"

func accelerate(p *portable) kernel.Kernel { return p }
