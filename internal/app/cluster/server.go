// Package cluster runs jobs on Temporal. A job is a workflow, and each batch of its work an
// activity. Temporal carries only their numbers: inputs and results lie in a shared folder.
package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"google.golang.org/grpc/codes"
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

	// Flags are those by which this command has found the server, for advice to repeat.
	Flags string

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
		return nil, o.explain(err, config != nil)
	}
	return c, nil
}

// explain says what may help when the server cannot be dialled.
func (o *Options) explain(err error, secure bool) error {
	code, hint := serviceerror.ToStatus(cmp.Or(errors.Unwrap(err), err)).Code(), "for a trial, run `temporal server start-dev`; a server with TLS needs --tls"
	switch denied := code == codes.PermissionDenied || code == codes.Unauthenticated; {
	case denied && o.APIKey == "":
		return fmt.Errorf("the server at %s needs an API key in $TEMPORAL_API_KEY, or another certificate: %w", o.Server, err)
	case denied:
		return fmt.Errorf("the server at %s does not accept the API key: %w", o.Server, err)
	case secure:
		hint = "with TLS, see --tls-ca, --tls-server-name and --tls-cert"
	}
	return fmt.Errorf("cannot reach a Temporal server at %s (%s): %w", o.Server, hint, err)
}
