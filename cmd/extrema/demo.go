package main

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"sync"

	"github.com/spf13/cobra"

	"extrema/internal/live/demo"
	"extrema/internal/localpg"
	"extrema/server"
	"extrema/store"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Explore a simulated study of each kind, on throwaway data",
		Args:  cobra.NoArgs,
	}
	address := addAddressFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		listener, err := listen("addr", *address)
		if err != nil {
			return err
		}
		defer listener.Close()
		showStatus(ctx, "Starting Postgres")
		postgres, err := localpg.StartTemporary(ctx)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, postgres.Close()) }()
		return (&databaseFlags{url: postgres.URL}).with(ctx, func(db *store.Store) error { return runDemo(ctx, cmd, db, listener) })
	}
	return cmd
}

func runDemo(ctx context.Context, cmd *cobra.Command, db *store.Store, listener net.Listener) error {
	simulated, err := demo.Create(ctx, db)
	if err != nil {
		return err
	}
	log, entry := server.NewLog(cmd.ErrOrStderr()), server.Demo{Secret: rand.Text()}
	app, err := server.New(db, server.Config{Log: log, Version: currentVersion(), Demo: entry})
	if err != nil {
		return err
	}
	url := localURL(listener)
	printNotes(cmd,
		"Here is a study of each kind, with simulated answers. In the first, simulated annotators are still at work.", "",
		"See the studies (this link signs you in):", "  "+url+entry.Path(), "",
		"Join them as an annotator:", "  "+url+"/join/"+simulated.Study.Link, "",
		"Ctrl-C ends the demo and deletes its data. For a study of your own, run: extrema serve")

	ctx, stop := context.WithCancel(ctx)
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer stop()
	crowd.Go(func() { simulated.Run(ctx, log, 1) })
	return app.Serve(ctx, listener)
}
