// Gatechess is a chess machine that you can play, simulate and put on an FPGA.
// With no arguments it speaks UCI; "gatechess help" lists the other commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/console"
	"github.com/gatechess/gatechess/internal/textfile"
	"github.com/gatechess/gatechess/internal/vector"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1 // bad input or a failed check
	exitUsage  = 2
)

func main() { os.Exit(run(os.Args[1:], console.New(os.Stdin, os.Stdout, os.Stderr))) }

func run(args []string, con *console.Console) int {
	root := newRoot(con)
	root.SetArgs(args)
	root.SetOut(con)
	cmd, err := root.ExecuteC()
	if con.Err() != nil { // cobra drops or mislabels the failures of its own writes
		err = failure{con.Err()}
	}
	if err == nil {
		return exitDone
	}
	con.Complain(err)
	if errors.As(err, new(failure)) {
		return exitFailed
	}
	con.Complain(fmt.Errorf("for usage, run %s --help", cmd.CommandPath()))
	return exitUsage
}

func newRoot(con *console.Console) *cobra.Command {
	cobra.MousetrapHelpText = "" // a GUI on Windows starts the engine without a console

	root := newUCI(con)
	root.Use = "gatechess"
	root.Short = "A chess machine that you can play, simulate and put on an FPGA"
	root.Long = root.Short + ".\nWith no command it speaks UCI, as GUIs expect."
	root.Args = nil // so that cobra suggests a command for a misspelt one
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetVersionTemplate("gatechess {{.Version}} (vector kernel: " + vector.Kernel() + ")\n")
	root.AddCommand(newUCI(con), newAnalyze(con), newMoves(con), newPerft(con), newCaptures(con), newBench(con), newMatch(con), newTrain(con), newConvert(con), newBook(con), newFPGA(con), newLab(con), newServe(con))
	return root
}

// group returns a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	var names []string
	for _, c := range commands {
		names = append(names, c.Name())
	}
	last := len(names) - 1
	takes := name + " takes " + strings.Join(names[:last], ", ") + " or " + names[last]
	cmd := &cobra.Command{Use: name, Short: short, RunE: func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("%s, not %s", takes, textfile.Quote(args[0]))
		}
		return errors.New(takes)
	}}
	cmd.AddCommand(commands...)
	return cmd
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// A failure is an error in a command's work. Any other is one of usage.
type failure struct{ error }

// work runs the part of a command that comes after its flags are checked. The
// first Ctrl-C ends ctx, and a second one the program.
func work(job func(ctx context.Context) error) error {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // asking for it would undo nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop)
	switch err := job(ctx); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return failure{errors.New("interrupted")}
	default:
		return failure{err}
	}
}
