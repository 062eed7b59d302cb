// Gatechess-cluster runs gatechess's matches, training data, perft and analysis on many
// computers, through a Temporal server. It is a program apart so that the engine carries no gRPC.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gatechess/gatechess/internal/app/cli"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/app/cluster"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/program"
)

// version leaves out the commit of a tag, which only some builds of it know.
var version, _, _ = strings.Cut(cli.Version(), ",")

// exactVersion adds the program's checksum to a version that stands for no one commit.
func exactVersion(version string) (string, error) {
	if version != "devel" && !strings.HasSuffix(version, "+dirty") {
		return version, nil
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	digest, err := program.Digest(path)
	return fmt.Sprintf("%s-%.8s", version, digest), err
}

func main() {
	con := console.New(os.Stdin, os.Stdout, os.Stderr)
	client := &cluster.Client{Options: cluster.Options{APIKey: os.Getenv("TEMPORAL_API_KEY"), Say: con.Complain}}
	client.Args = os.Args[1:]
	client.Dir, _ = os.Getwd()
	status := cli.Execute(newRoot(con, client, &client.Options), client.Args, con)
	client.Close(status == 0)
	os.Exit(status)
}

// newRoot returns the program, whose flags for the server go into o.
func newRoot(con *console.Console, client *cluster.Client, o *cluster.Options) *cobra.Command {
	root := &cobra.Command{
		Use:   "gatechess-cluster",
		Short: "Run matches, training data, perft and analysis on many computers",
		Example: "  temporal server start-dev &\n  gatechess-cluster worker --engine stockfish=/usr/games/stockfish &\n" +
			"  gatechess-cluster match --engine machine=cpu --engine cmd=stockfish --tc 10+0.1 --games 1000",
	}
	cache, _ := os.UserCacheDir()
	flags := root.PersistentFlags()
	flags.SortFlags = false
	flags.StringVar(&o.Server, "server", "127.0.0.1:7233", "the Temporal server's `HOST:PORT`")
	flags.StringVar(&o.Namespace, "namespace", "default", "its `namespace`")
	flags.StringVar(&o.Queue, "queue", "gatechess", "the `name` of the pool of workers")
	flags.StringVar(&o.Shared, "shared", filepath.Join(cache, "gatechess-cluster"), "the `folder` that the client and all workers share")
	flags.BoolVar(&o.TLS, "tls", false, "use TLS; so do the flags below, and an API key in $TEMPORAL_API_KEY")
	flags.StringVar(&o.CA, "tls-ca", "", "trust the certificates in this PEM `file`, not the system's")
	flags.StringVar(&o.Cert, "tls-cert", "", "the `file` of this side's certificate")
	flags.StringVar(&o.Key, "tls-key", "", "the `file` of its key")
	flags.StringVar(&o.ServerName, "tls-server-name", "", "the `name` in the server's certificate")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		if client.Batch < 0 {
			return errors.New("--batch must be at least 1")
		}
		if !cmd.Hidden { // an engine needs no version, and starts for every batch
			o.Version, err = exactVersion(version)
		}
		flags.VisitAll(func(f *pflag.Flag) {
			if f.Changed {
				o.Flags += " --" + f.Name + "=" + text.ShellWord(f.Value.String())
			}
		})
		for _, path := range []*string{&o.Shared, &o.CA, &o.Cert, &o.Key} { // attach changes the folder
			if *path != "" && err == nil {
				*path, err = filepath.Abs(*path)
			}
		}
		return err
	}
	for _, job := range cli.OnRemote(con, client) {
		job.Flags().IntVar(&client.Batch, "batch", 0, "the `size` of a batch, in games, positions or nodes (default: by the kind of job)")
		root.AddCommand(job)
	}
	root.AddCommand(newWorker(o), newStatus(con, client), newAttach(con, client), newCancel(client))
	return root
}
