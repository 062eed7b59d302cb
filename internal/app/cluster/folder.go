package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A folder is one job's part of the shared one. Each file in it appears whole, and never changes.
type folder string

// The files of a job.
const (
	commandFile = "command.json" // what attach runs again
	inputFile   = "input"
	workFile    = "work.json" // what the batches share
)

func tasksFile(batch int) string  { return fmt.Sprintf("tasks-%d.json", batch) }
func resultFile(batch int) string { return fmt.Sprintf("result-%d.json", batch) }

var jobName = regexp.MustCompile(`^[a-z]+(-[a-z0-9]+)+$`)

func (o *Options) folderOf(job string) (folder, error) {
	if !jobName.MatchString(job) {
		return "", fmt.Errorf("%s is not the name of a job", text.Quote(job))
	}
	return folder(filepath.Join(o.Shared, job)), nil
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) has(name string) bool {
	_, err := os.Stat(f.path(name))
	return err == nil
}

// refresh shows what other computers have added. NFS remembers for up to a minute that a file
// was missing, unless its folder is opened.
func (f folder) refresh() {
	if dir, err := os.Open(string(f)); err == nil {
		_ = dir.Close()
	}
}

// fill leaves a file that is there as it is.
func (f folder) fill(name string, content func(io.Writer) error) error {
	if f.has(name) {
		return nil
	}
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return fmt.Errorf("cannot write to the shared folder: %w", err)
	}
	return file.Store(f.path(name), content)
}

func (f folder) put(name string, value any) error {
	return f.fill(name, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

func (f folder) get(name string, value any) error {
	text, err := os.ReadFile(f.path(name))
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%w; is --shared the same folder for the client and all workers?", err)
	} else if err == nil {
		if err = json.Unmarshal(text, value); err != nil {
			err = fmt.Errorf("%s is damaged: %w", f.path(name), err)
		}
	}
	return err
}
