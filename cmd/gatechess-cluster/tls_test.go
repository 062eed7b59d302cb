//go:build unix

package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"
)

// certify writes name.pem, a certificate for that name which is its own authority, and name.key.
func (r *site) certify(name string) tls.Certificate {
	r.t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		r.t.Fatal(err)
	}
	template := &x509.Certificate{DNSNames: []string{name}, NotAfter: time.Now().Add(time.Hour)}
	public, err1 := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, err2 := x509.MarshalPKCS8PrivateKey(key)
	public, private = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: public}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})
	certificate, err3 := tls.X509KeyPair(public, private)
	if err := errors.Join(err1, err2, err3); err != nil {
		r.t.Fatal(err)
	}
	r.write(name+".pem", string(public))
	r.write(name+".key", string(private))
	return certificate
}

// guard puts a proxy before the server, which has neither TLS nor keys of its own. The proxy
// wants the certificate client.pem and the API key, and shows server.test.pem.
func (r *site) guard(apiKey string) (address string) {
	r.t.Helper()
	plain := &http.Transport{Protocols: new(http.Protocols)}
	plain.Protocols.SetUnencryptedHTTP2(true)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: r.address})
	proxy.Transport, proxy.ErrorLog = plain, log.New(io.Discard, "", 0)
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Authorization") == "Bearer "+apiKey {
			proxy.ServeHTTP(w, request)
			return
		}
		const permissionDenied = 7
		w.Header().Set("Content-Type", "application/grpc")
		w.Header().Set("Grpc-Status", strconv.Itoa(permissionDenied))
		w.Header().Set("Grpc-Message", "Request unauthorized.")
	}))
	clients := x509.NewCertPool()
	clients.AddCert(r.certify("client").Leaf)
	front.TLS = &tls.Config{Certificates: []tls.Certificate{r.certify("server.test")}, ClientCAs: clients, ClientAuth: tls.RequireAndVerifyClientCert}
	front.EnableHTTP2, front.Config.ErrorLog = true, proxy.ErrorLog
	front.StartTLS()
	r.t.Cleanup(front.Close)
	return front.Listener.Addr().String()
}

func TestTLSAndAnAPIKey(t *testing.T) {
	const key, trust, name, identity = "TEMPORAL_API_KEY=sesame", " --tls-ca server.test.pem", " --tls-server-name server.test", " --tls-cert client.pem --tls-key client.key"
	r := newSite(t)
	server := " --server " + r.guard("sesame")
	r.worker(server+trust+name+identity, key)
	if out := r.finish(r.start("perft --depth 4"+server+trust+name+identity, key), 0, ""); !strings.Contains(out, "197281") {
		t.Errorf("the count is %s", out)
	}
	for _, c := range []struct{ flags, key, want string }{
		{trust + name + identity, "TEMPORAL_API_KEY=barley", "does not accept the API key"},
		{trust + name + identity, "TEMPORAL_API_KEY=", "needs an API key"},
		{name + identity, key, "unknown authority"},
		{trust + identity, key, "cannot validate certificate"},
		{trust + name, key, "--tls-cert"},
		{"", "TEMPORAL_API_KEY=", "--tls"},
	} {
		p := r.start("perft --depth 1"+server+c.flags, c.key)
		r.finish(p, 1, c.want)
		if strings.Contains(p.said.String(), "sesame") {
			t.Errorf("the key is in %s", &p.said)
		}
	}
}
