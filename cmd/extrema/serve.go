package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"extrema/internal/study"
	"extrema/server"
	"extrema/store"
)

const (
	defaultAddress = "127.0.0.1:8080"
	spareThreads   = 3
	ballastBytes   = 48 << 20
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the web app",
		Args:  cobra.NoArgs,
	}
	database := addDatabaseFlags(cmd)
	address := addAddressFlag(cmd)
	baseURL := cmd.Flags().String("base-url", "", "the `URL` at which people reach the app, with any path prefix")
	metricsAddress := cmd.Flags().String("metrics-addr", "", "`host:port` for Prometheus to read /metrics from, without a password (default: none)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		slog.SetDefault(server.NewLog(cmd.ErrOrStderr()))
		// A fit keeps a thread busy on every core. Spare ones let the system put requests first.
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareThreads)
		// Untouched, it puts off each collection of a small heap, which pages would otherwise cause several times a second.
		ballast := make([]byte, ballastBytes)
		defer runtime.KeepAlive(&ballast[0])
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		listener, err := listen("addr", *address)
		if err != nil {
			return err
		}
		defer listener.Close()
		return database.with(ctx, func(db *store.Store) error {
			app, err := server.New(db, server.Config{BaseURL: *baseURL, Version: currentVersion(), Log: slog.Default()})
			if err != nil {
				return err
			}
			if *metricsAddress != "" {
				metricsListener, err := listen("metrics-addr", *metricsAddress)
				if err != nil {
					return err
				}
				metrics := &http.Server{Handler: app.Metrics(), ReadTimeout: time.Minute, WriteTimeout: time.Minute}
				go metrics.Serve(metricsListener) //nolint:errcheck // It ends when it is closed, and the app goes on without it.
				defer metrics.Close()
			}
			if err := announce(cmd, db, cmp.Or(strings.TrimRight(*baseURL, "/"), localURL(listener))); err != nil {
				return err
			}
			return app.Serve(ctx, listener)
		})
	}
	return cmd
}

func addAddressFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("addr", defaultAddress, "`host:port` to listen on")
}

func listen(flag study.Field, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w. Choose another address with %s", err, flag)
	}
	return listener, nil
}

func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

// localURL returns an address of the listener that a browser on this machine can open.
func localURL(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}

// announce says where the app is and, until there is an admin, how to become one.
func announce(cmd *cobra.Command, db *store.Store, url string) error {
	admin, err := db.FirstAdmin(cmd.Context())
	if err != nil {
		return err
	}
	printNotes(cmd, "Extrema is running at "+url)
	if admin.Active {
		return nil
	}
	secret, err := db.IssueCredential(cmd.Context(), admin.ID, store.Invitation, "")
	if err == nil {
		printNotes(cmd, "Create the first admin with this one-time link:", "  "+url+server.InvitationPath(secret))
	}
	return err
}
