package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/app/cluster"
	"github.com/gatechess/gatechess/internal/base/text"
)

func newStatus(con *console.Console, client *cluster.Client) *cobra.Command {
	cmd := &cobra.Command{Use: "status [JOB...]", Short: "Tell how far some jobs are, or all"}
	json := cmd.Flags().Bool("json", false, "print one JSON object per line")
	cmd.RunE = func(_ *cobra.Command, jobs []string) error {
		return cli.Work(func(ctx context.Context) error {
			statuses, err := client.Statuses(ctx, jobs)
			for _, s := range statuses {
				if *json {
					err = cmp.Or(err, text.WriteJSON(con, s))
				} else {
					fmt.Fprintf(con, "%s  %-9s  %d of %d batches, %d under way  %s\n", s.Job, s.State, s.Done, s.Batches, s.Working, text.Printable(strings.Join(s.Args, " ")))
				}
			}
			return err
		})
	}
	return cmd
}

func oneJob(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes the name of one job, as status lists them", cmd.Name())
	}
	return nil
}

func newCancel(client *cluster.Client) *cobra.Command {
	return &cobra.Command{
		Use: "cancel JOB", Short: "End a job; its results so far stay", Args: oneJob,
		RunE: func(_ *cobra.Command, args []string) error {
			return cli.Work(func(ctx context.Context) error { return client.Cancel(ctx, args[0]) })
		},
	}
}

func newAttach(con *console.Console, client *cluster.Client) *cobra.Command {
	return &cobra.Command{
		Use: "attach JOB", Short: "Follow a job again, with the output of the command that began it", Args: oneJob,
		RunE: func(_ *cobra.Command, args []string) error {
			var began cluster.Command
			if err := cli.Work(func(context.Context) (err error) {
				if began, err = client.Attach(args[0]); err == nil && os.Chdir(began.Dir) != nil {
					con.Complain(fmt.Errorf("note: %s is not here, so the job's files go to this folder", began.Dir))
				}
				return err
			}); err != nil {
				return err
			}
			// The way to the server is this command's, not that one's.
			again, flags, err := newRoot(con, client, new(cluster.Options)).Find(began.Args)
			if err == nil {
				err = again.ParseFlags(flags)
			}
			if err != nil || again.Flag("batch") == nil || again.Hidden {
				return fmt.Errorf("the stored command of job %s is damaged", args[0])
			}
			return again.RunE(again, again.Flags().Args())
		},
	}
}
