// Command extrema runs best-worst scaling studies and scores their judgments.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	_ "extrema/cmd/extrema/heap" // For the speed of scoring.
)

func main() {
	if err := rootCommand().ExecuteContext(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "extrema:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "extrema",
		Short:         "Best-worst scaling, from an item list to published scores",
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	addGroup(root, "Run a server:", demoCommand(), serveCommand(), tokenCommand(), resetPasswordCommand(), backupCommand(), archiveCommand(), restoreCommand())
	addGroup(root, "Design a study:", tuplesCommand(), planCommand())
	addGroup(root, "Score files:", scoreCommand(), reliabilityCommand(), annotatorsCommand(), groupsCommand(), respondentsCommand(), leaderboardCommand(), ratingsCommand())
	addGroup(root, "Judge and fit models:", evaluateCommand(), consistencyCommand(), predictCommand())
	addGroup(root, "Ask a language model:", annotateCommand(), paraphraseCommand())
	return root
}

// addGroup lists commands under a title in the help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID, cmd.Args, cmd.RunE = title, namingUsage(cmd.Args), withStatusLine(cmd.RunE)
		root.AddCommand(cmd)
	}
}

// namingUsage has a wrong number of arguments answered with the right ones.
func namingUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return fmt.Errorf("wrong number of arguments (%d). Use: %s", len(args), cmd.UseLine())
		}
		return nil
	}
}

// version is set by release builds, with -ldflags "-X main.version=1.2.3".
var version string

// currentVersion falls back on what the go command recorded, which names the commit.
func currentVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
