// Package cli is the programs' flags and wiring, a file for each command.
package cli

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

	"github.com/gatechess/gatechess/internal/app/cli/console"
	protocol "github.com/gatechess/gatechess/internal/app/uci"
	"github.com/gatechess/gatechess/internal/movegen/vector"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1 // bad input or a failed check
	exitUsage  = 2
)

// Main is the program gatechess.
func Main() { os.Exit(run(os.Args[1:], console.New(os.Stdin, os.Stdout, os.Stderr))) }

func run(args []string, con *console.Console) int {
	if len(args) > 0 && strings.HasPrefix(args[0], "genfens ") { // OpenBench gives its commands as arguments
		if err := protocol.Serve(strings.NewReader(strings.Join(args, "\n")+"\n"), con, protocol.Config{Version: Version()}); err != nil {
			con.Complain(err)
			return exitFailed
		}
		return exitDone
	}
	return Execute(newRoot(con), args, con)
}

// Execute runs a program's command, reports its error, and returns the exit status.
func Execute(root *cobra.Command, args []string, con *console.Console) int {
	cobra.EnableCommandSorting = false
	root.Version = Version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetVersionTemplate("{{.Name}} {{.Version}} (vector kernel: " + vector.Kernel() + ")\n")
	root.SetArgs(args)
	root.SetOut(con)
	own := root.PersistentPreRunE
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		if err := guardStdout(con, cmd, args); err != nil || own == nil {
			return err
		}
		return own(cmd, args)
	}
	tighten(root)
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
	root.AddCommand(newUCI(con), newAnalyze(con, nil), newMoves(con), newPerft(con, nil), newCaptures(con), newBench(con),
		newMatch(con, nil), newTune(con, nil), newTrain(con), newConvert(con), newBook(con), newFPGA(con), newLab(con), newServe(con))
	return root
}

// Version names the build and its commit. Go puts the commit into the version of any build
// but one of a tag, which in a checkout has it beside it.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return "devel"
	}
	for _, s := range info.Settings {
		if commit := s.Value[:min(len(s.Value), 12)]; s.Key == "vcs.revision" && !strings.Contains(info.Main.Version, commit) {
			return info.Main.Version + ", commit " + commit
		}
	}
	return info.Main.Version
}

// A failure is an error in a command's work. Any other is one of usage.
type failure struct{ error }

// Work runs the part of a command that comes after its flags are checked. The
// first Ctrl-C ends ctx, and a second one the program.
func Work(job func(ctx context.Context) error) error {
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
