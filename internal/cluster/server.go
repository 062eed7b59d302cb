// Package cluster runs jobs on Temporal. A job is a workflow, and each batch of its work an
// activity. Temporal carries only their numbers: inputs and results lie in a shared folder.
package cluster

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
)

// Options are what clients and workers have in common.
type Options struct {
	Server, Namespace string
	Queue             string // names a pool of workers
	Shared            string // the folder
	Version           string // of this program

	TLS                       bool // implied by any of the fields below
	CA, Cert, Key, ServerName string
	APIKey                    string

	// Say is told what a person should know, but that is no result.
	Say func(error)
}

// patience is how long the server has to answer a question.
const patience = 4 * time.Second

// workQueue keeps a worker from ever getting the batches of another version.
func (o *Options) workQueue() string { return o.Queue + "/" + o.Version }

func (o *Options) tlsConfig() (*tls.Config, error) {
	if !o.TLS && o.CA+o.Cert+o.Key+o.ServerName+o.APIKey == "" {
		return nil, nil
	}
	config := &tls.Config{ServerName: o.ServerName}
	if o.CA != "" {
		text, err := os.ReadFile(o.CA)
		if err != nil {
			return nil, err
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("%s holds no certificate in PEM", o.CA)
		}
	}
	if o.Cert+o.Key != "" {
		certificate, err := tls.LoadX509KeyPair(o.Cert, o.Key)
		if err != nil {
			return nil, fmt.Errorf("the client's certificate and key: %w", err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

// dial connects under an identity that starts with the version.
func (o *Options) dial(ctx context.Context) (client.Client, error) {
	config, err := o.tlsConfig()
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname()
	options := client.Options{
		HostPort: o.Server, Namespace: o.Namespace, Identity: fmt.Sprintf("%s on %s:%d", o.Version, host, os.Getpid()),
		Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler)), ConnectionOptions: client.ConnectionOptions{TLS: config},
	}
	if o.APIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(strings.TrimSpace(o.APIKey))
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("cannot reach a Temporal server at %s (for a trial, run `temporal server start-dev`): %w", o.Server, err)
	}
	return c, nil
}
