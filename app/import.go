package app

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"winnow/generator"
	"winnow/store"
)

func importCommand(catalogue generator.Catalogue) *cobra.Command {
	var path, collection string
	cmd := &cobra.Command{
		Use:   "import SOURCE --workspace W",
		Short: "Bring a seed list into a workspace",
		Long: `Bring a seed list's items into a workspace, with their verdicts, corrections, tags and
bookmarks. The workspace is made if it is new. Rows whose fingerprints differ are listed,
their approvals don't count, and the exit code is then 1.`,
		Example: `  winnow import approved.csv --workspace review.winnow
  winnow import batch.csv --workspace review.winnow --collection "Test set"`,
		Args:    arguments(1, 1, "a seed list"),
		PreRunE: requireFlags("workspace"),
		RunE: func(cmd *cobra.Command, args []string) error {
			list, err := store.ReadSeedList(args[0], catalogue)
			if err != nil {
				return err
			}
			workspace, err := store.Create(path, catalogue)
			isNew := err == nil
			if errors.Is(err, fs.ErrExist) {
				workspace, err = store.Open(path, catalogue)
			}
			if err != nil {
				return err
			}
			imported := false
			err = runJob(cmd, "Importing", func(ctx context.Context, progress store.Progress) (store.ImportReport, error) {
				report, err := workspace.ImportSeedList(ctx, list, collection, progress)
				imported = err == nil
				return report, err
			})
			err = errors.Join(err, workspace.Close())
			if isNew && !imported {
				return errors.Join(err, os.Remove(path))
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&path, "workspace", "w", "", "import into the workspace file `W`")
	cmd.Flags().StringVar(&collection, "collection", "", "put the items in collection `C` (default: named after SOURCE)")
	return cmd
}
