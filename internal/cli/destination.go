package cli

import (
	"os"

	"github.com/puzzlec/puzzlec/internal/cli/outfile"
)

// A destination is where a command's results go.
type destination struct {
	name    string
	file    *os.File
	pending *outfile.File // nil for a standard stream
}

// openDestination opens what -o names, which must not be one of the inputs. "" and "-" are standard output.
func (p *program) openDestination(path string, inputs []input) (destination, error) {
	standard := path == "" || path == "-"
	info, err := os.Stdout.Stat()
	if !standard {
		info, err = os.Stat(path)
	}
	if err == nil {
		if err := refuseToOverwrite(inputs, info); err != nil {
			return destination{}, err
		}
	}
	if standard {
		return destination{name: "standard output", file: os.Stdout}, nil
	}
	// /dev/stdout may lead to a file that the shell is appending to, which must not be replaced.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if streamInfo, _ := stream.Stat(); os.SameFile(info, streamInfo) {
			return destination{name: path, file: stream}, nil
		}
	}
	pending, err := p.createFile(path)
	if err != nil {
		return destination{}, fileError("write", path, err)
	}
	return destination{name: path, file: pending.File, pending: pending}, nil
}

// createFile begins a file that is dropped at exit unless it is committed.
func (p *program) createFile(path string) (*outfile.File, error) {
	p.listen()
	file, err := outfile.Create(path)
	if err == nil {
		p.atExit(file.Discard)
	}
	return file, err
}

// replaceFile gives a file new content, whole or not at all.
func (p *program) replaceFile(path string, content []byte) error {
	file, err := p.createFile(path)
	if err == nil {
		if _, err = file.Write(content); err == nil {
			err = file.Commit()
		}
	}
	if err != nil {
		return fileError("write", path, err)
	}
	return nil
}

// commit makes the results appear, if they have been held back. Without it they are dropped at exit.
func (d destination) commit() error {
	if d.pending != nil {
		if err := d.pending.Commit(); err != nil {
			return fileError("write", d.name, err)
		}
	}
	return nil
}
