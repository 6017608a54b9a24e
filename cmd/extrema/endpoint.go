package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"extrema/internal/models/endpoint"
	"extrema/internal/study"
)

// endpointFlags serve a command that asks a model.
type endpointFlags struct {
	endpoint.Config
	log string
	// owner, where set, gives runs for different annotators a log each.
	owner string
}

func addEndpointFlags(cmd *cobra.Command) *endpointFlags {
	api := &endpointFlags{}
	cmd.Flags().StringVar(&api.URL, "endpoint", "", "base `URL` of an OpenAI-compatible API, whose key is in OPENAI_API_KEY")
	cmd.Flags().IntVar(&api.Parallel, "parallel", endpoint.DefaultParallel, "requests at once")
	cmd.Flags().IntVar(&api.PerMinute, "per-minute", 0, "the most requests in a minute (default: as many as the endpoint allows)")
	cmd.Flags().DurationVar(&api.Timeout, "timeout", endpoint.DefaultTimeout, "how long to wait for one reply")
	cmd.Flags().StringVar(&api.log, "log", "", "`file` that keeps each reply, so that none is paid for twice")
	return api
}

// addChatFlags adds those of a command that cannot work without a language model.
func addChatFlags(cmd *cobra.Command) *endpointFlags {
	api := addEndpointFlags(cmd)
	cmd.Flags().StringVar(&api.Model, "model", "", "`name` of the model at the endpoint")
	cmd.Flags().StringVar(&api.Reasoning, "reasoning", "", "`effort` of a model that reasons, such as low or high")
	cmd.Flags().Func("temperature", "`number` from 0 to 2 (default: the endpoint's)", func(text string) error {
		value, err := strconv.ParseFloat(text, 64)
		api.Temperature = &value
		return err
	})
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("endpoint"), cmd.MarkFlagRequired("model")))
	return api
}

// logBeside keeps the log next to a command's output, if that is a file and no log is named.
func (api *endpointFlags) logBeside(out *outputFlags) error {
	if !out.isFile() {
		return nil
	}
	if api.log = cmp.Or(api.log, out.path+".log.jsonl"); filepath.Clean(api.log) == filepath.Clean(out.path) {
		return study.Errorf(study.Invalid, "-o and --log name the same file. Leave out --log")
	}
	return nil
}

func (api *endpointFlags) logPath(cmd *cobra.Command) (string, error) {
	if api.log != "" {
		return api.log, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w. Name a file for the replies with --log", err)
	}
	folder := filepath.Join(cache, "extrema", "replies")
	name := fmt.Sprintf("%s-%.12s.jsonl", cmd.Name(), endpoint.Hash(api.URL, api.Model, api.owner))
	return filepath.Join(folder, name), os.MkdirAll(folder, 0o700)
}

// run does work with a client, and shows its progress in steps and tokens. A first
// interrupt lets the requests that are under way finish, and a second does not.
func (api *endpointFlags) run(cmd *cobra.Command, steps string, work func(context.Context, *endpoint.Client) error) error {
	if err := api.Check(); err != nil {
		return err
	}
	log, err := api.logPath(cmd)
	if err != nil {
		return err
	}
	ctx, release := untilInterrupted(cmd.Context())
	defer release()
	defer context.AfterFunc(ctx, func() {
		release()
		printNotes(cmd, "Stopping once the requests under way are saved. Interrupt again to give them up.")
	})()
	api.Key, api.Note = os.Getenv("OPENAI_API_KEY"), func(text string) { printNotes(cmd, text) }
	noted, terminal := time.Now(), isTerminal(cmd.Root().ErrOrStderr())
	api.Progress = func(done, total int, used endpoint.Usage) {
		text := fmt.Sprintf("%s: %s of %s; %s", steps, study.Thousands(done), study.Thousands(total), used)
		if showStatus(ctx, text); !terminal && time.Since(noted) >= 10*time.Second { // A log, too, should show what is being spent.
			noted = time.Now()
			printNotes(cmd, text)
		}
	}
	showStatus(ctx, "Waiting for "+api.Model)
	client, err := endpoint.Open(ctx, api.Config, log)
	if err != nil {
		return err
	}
	err = work(ctx, client)
	if used := client.Usage(); used != (endpoint.Usage{}) {
		printNotes(cmd, fmt.Sprintf("%s to %s: %s. Reused from the log: %s.\nThe log is %s.", study.Plural(used.Requests, "request"), api.Model, used, study.Thousands(used.Logged), log))
	}
	if ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) {
		err = errors.New("stopped. Run the same command to go on")
	}
	return errors.Join(err, client.Close())
}
