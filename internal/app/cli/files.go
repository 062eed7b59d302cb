package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/job/records"
)

func (c *common) addOutFlag(value, usage string) {
	c.cmd.Flags().StringVarP(&c.out, "out", "o", value, usage)
}

func (c *common) checkOut() error {
	if c.given("out") && c.out == "" {
		return errors.New("--out needs a file, or - for standard output")
	}
	if ending := strings.ToLower(filepath.Ext(c.out)); ending == ".gz" || ending == ".zst" {
		return fmt.Errorf("--out does not compress: for a %s file, pipe --out - into a compressor", ending)
	}
	return nil
}

// checkOutBesideResults is for a command that prints results as well as writing a file.
func (c *common) checkOutBesideResults() error {
	if c.out == "-" && c.json {
		return errors.New("--json and --out - cannot both use standard output")
	}
	c.outIsStdout = c.out == "-"
	return c.checkOut()
}

// output returns what --out gives, for a job that reads the named files.
func (c *common) output(kind file.Kind, inputs ...string) records.Output {
	return records.Output{Path: c.out, Kind: kind, Stdout: c.con, IsInput: c.con.IsInput(c.out, inputs...), CloseInput: c.closeInput}
}

// guardStdout refuses a command whose standard output goes to one of its own files, which it
// would damage, or read without end. An --out that names standard output becomes "-".
func guardStdout(con *console.Console, cmd *cobra.Command, args []string) error {
	var files []string
	if cmd.ValidArgs == nil {
		files = slices.Clone(args)
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		operand, _ := pflag.UnquoteUsage(flag)
		switch name := flag.Value.String(); {
		case operand != "file":
		case flag.Name != "out":
			files = append(files, name)
		case con.IsStdout(name):
			_ = flag.Value.Set("-")
		}
	})
	if i := slices.IndexFunc(files, con.RedirectsTo); i >= 0 {
		return fmt.Errorf("standard output goes to %s, which this command uses too: redirect it to another file", inputName(files[i]))
	}
	return nil
}

func inputName(name string) string {
	if name == "-" {
		return "stdin"
	}
	return name
}

// withInput opens a file for job, whose reading ends with ctx.
func (c *common) withInput(ctx context.Context, name string, job func(io.Reader) error) error {
	in, err := c.open(ctx, name)
	if err != nil {
		return err
	}
	closeInput := sync.OnceValue(in.Close)
	outer := c.closeInput
	c.closeInput = closeInput
	defer func() { c.closeInput = outer }()
	return cmp.Or(job(console.Interruptible(ctx, in)), closeInput())
}

func (c *common) recognize(name string, text io.Reader, job func(records.File) error) error {
	file, err := records.File{Name: inputName(name), Text: text, Chess960: c.choice.Chess960, Fault: c.con.Complain}.Recognize()
	if err != nil {
		return err
	}
	return job(file)
}

// withRecords opens a file of positions or games for job.
func (c *common) withRecords(ctx context.Context, name string, job func(records.File) error) error {
	return c.withInput(ctx, name, func(text io.Reader) error { return c.recognize(name, text, job) })
}

// withFile is withRecords with a bar, which has a step for each position.
func (c *common) withFile(ctx context.Context, name string, job func(records.File) error) error {
	return c.withRecords(ctx, name, func(file records.File) error {
		defer c.con.ShowProgress(c.cmd.Name(), func() int { return records.CountPositions(ctx, name, c.choice.Chess960) })()
		return job(file)
	})
}

// withCountedFile is withRecords, and moves the caller's bar on by the bytes read.
func (c *common) withCountedFile(ctx context.Context, name string, job func(records.File) error) error {
	return c.withInput(ctx, name, func(text io.Reader) error { return c.recognize(name, c.con.Counted(text), job) })
}
