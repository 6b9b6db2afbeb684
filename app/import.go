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
		Short: "Bring a dataset or a seed list into a workspace",
		Long: `Bring a TRACE dataset (a folder, JSONL or Parquet) or a seed list into a workspace, which
is made if it is new. A dataset's images stay where they are until an item is approved; if
it has moved, import it again from its new place.

A seed list brings its verdicts, corrections, tags and bookmarks. Rows whose fingerprints
differ are listed, their approvals don't count, and the exit code is then 1.`,
		Example: `  winnow import datasets/charts --workspace review.winnow
  winnow import batch.csv --workspace review.winnow --collection "Test set"`,
		Args:    arguments(1, 1, "a dataset or a seed list"),
		PreRunE: requireFlags("workspace"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runJob(cmd, "Importing", func(ctx context.Context, progress store.Progress) (report store.ImportReport, err error) {
				input, err := store.ReadInput(ctx, args[0], catalogue, progress)
				if err != nil {
					return report, err
				}
				workspace, err := store.Create(path, catalogue)
				isNew := err == nil
				if errors.Is(err, fs.ErrExist) {
					workspace, err = store.Open(path, catalogue)
				}
				if err != nil {
					return report, err
				}
				report, err = workspace.ImportInput(ctx, input, collection, progress)
				closeErr := workspace.Close()
				if isNew && err != nil {
					return report, errors.Join(err, closeErr, os.Remove(path))
				}
				return report, errors.Join(err, closeErr)
			})
		},
	}
	cmd.Flags().StringVarP(&path, "workspace", "w", "", "import into the workspace file `W`")
	cmd.Flags().StringVar(&collection, "collection", "", "put the items in collection `C` (default: named after SOURCE)")
	return cmd
}
