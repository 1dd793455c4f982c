// Package fileio writes a file so that a crash leaves the old one or the new one, whole.
package fileio

import (
	"bufio"
	"errors"
	"io"
	"os"
)

// Write replaces the file at path with what fill writes, unless fill fails.
func Write(path string, fill func(io.Writer) error) error {
	// A fixed name, so that what a crash leaves is replaced and does not pile up.
	temporary := path + ".inarow-tmp"
	file, err := os.Create(temporary)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	if err = errors.Join(fill(buffered), buffered.Flush(), file.Sync(), file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

// WriteBytes replaces the file at path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
