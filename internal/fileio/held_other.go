//go:build !windows

package fileio

const canRemoveOpenFiles = true

func isHeldOpen(error) bool { return false }
