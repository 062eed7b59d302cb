package fpga

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/base/text"
)

// packages says where Debian keeps each tool.
var packages = map[string]string{
	"yosys": "yosys", "nextpnr-ice40": "nextpnr-ice40", "icepack": "fpga-icestorm", "nextpnr-ecp5": "nextpnr-ecp5", "ecppack": "fpga-trellis",
}

const ecp5Advice = "an ECP5 needs nextpnr 0.7 or later with Python, as in Debian 13"

// A Job is a run of tools in a folder, which keeps their scripts and logs.
type Job struct {
	Dir string
	// Stage, if set, is told as each tool starts, and returns what to call at its end.
	Stage func(label string) (end func())
	// Routing, if set, is told now and then how many of the design's arcs the router has left.
	Routing func(left, arcs int)
}

// begin finds all the tools before the first is run, and takes the folder, in which the
// job makes the named files, those of Yosys, and a log for each tool.
func (j Job) begin(makes []string, tools ...string) (release func(), err error) {
	var missing, install []string
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			missing, install = append(missing, tool), append(install, packages[tool])
		}
	}
	if missing != nil {
		err := fmt.Errorf("cannot find %s: install with `sudo apt install %s` (Debian, Ubuntu), or get https://github.com/YosysHQ/oss-cad-suite-build",
			strings.Join(missing, ", "), strings.Join(install, " "))
		if slices.Contains(missing, ecp5.router) {
			err = fmt.Errorf("%w; %s", err, ecp5Advice)
		}
		return nil, err
	}
	makes = append(makes, scriptFile, areaFile, "sources")
	for _, tool := range tools {
		makes = append(makes, tool+".log")
	}
	if err := j.checkReplaceable(makes); err != nil {
		return nil, err
	}
	var lock *os.File
	if err = os.MkdirAll(j.Dir, 0o755); err == nil {
		lock, err = os.OpenFile(j.path(".lock"), os.O_RDWR|os.O_CREATE, 0o666)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write to the folder %s: %w", j.Dir, err)
	}
	if locked, err := file.TryLock(lock); err == nil && !locked {
		return nil, errors.Join(fmt.Errorf("another run is using the folder %s", j.Dir), lock.Close())
	}
	return func() { _ = lock.Close() }, nil
}

var ownScript = regexp.MustCompile("^" + readSources + " (-I)?sources[/ ]")

// checkReplaceable fails if one of the files is there, unless an earlier run has made the folder.
func (j Job) checkReplaceable(names []string) error {
	if script, _ := os.ReadFile(j.path(scriptFile)); ownScript.Match(script) {
		return nil
	}
	for _, name := range names {
		if _, err := os.Lstat(j.path(name)); err == nil {
			return fmt.Errorf("%s is not from an earlier run, and is left as it is: remove it, or choose another folder", j.path(name))
		}
	}
	return nil
}

func (j Job) path(name string) string { return filepath.Join(j.Dir, name) }

func (j Job) log(tool string) string { return j.path(tool + ".log") }

var errorLine = regexp.MustCompile(`(?m)^.*(ERROR|Error).{0,200}`)

// run runs a tool with all its output in its log, and returns that. The files that it
// is to make are removed first, so that an earlier run's cannot pass for them.
func (j Job) run(ctx context.Context, label string, makes []string, tool string, args ...string) (string, error) {
	if j.Stage != nil {
		defer j.Stage(label)()
	}
	for _, name := range makes {
		_ = os.Remove(j.path(name))
	}
	log, err := os.Create(j.log(tool))
	if err != nil {
		return "", err
	}
	scratch, err := scratchFolder()
	if err != nil {
		return "", errors.Join(err, log.Close())
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	cmd := exec.CommandContext(ctx, tool, args...)
	both := io.MultiWriter(log, &routerWatch{tell: j.Routing})
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = j.Dir, both, both, time.Second
	cmd.Env = append(os.Environ(), "TMPDIR="+scratch)
	err = errors.Join(cmd.Run(), log.Close())
	output, readErr := os.ReadFile(log.Name())
	if err = errors.Join(err, readErr); err != nil {
		cause := err.Error()
		if line := errorLine.Find(output); line != nil {
			cause = text.Printable(string(line))
		}
		return string(output), j.failed(tool, fmt.Errorf("%s failed: %s", tool, cause))
	}
	for _, name := range makes {
		if _, err := os.Stat(j.path(name)); err != nil {
			return "", j.failed(tool, fmt.Errorf("%s did not write %s", tool, name))
		}
	}
	return string(output), nil
}

// scratchFolder has a plain name, since Yosys pastes it into ABC's script unquoted.
func scratchFolder() (string, error) {
	parent := os.TempDir()
	if runtime.GOOS != "windows" && (text.ShellWord(parent) != parent || !filepath.IsAbs(parent)) {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "gatechess-")
}

// failed adds where to read more.
func (j Job) failed(tool string, err error) error {
	return fmt.Errorf("%w (log: %s)", err, j.log(tool))
}
