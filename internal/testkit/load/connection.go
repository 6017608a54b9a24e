package load

import (
	"bufio"
	"cmp"
	"context"
	"net"
	"net/http"
)

// A connection carries one annotator's requests, one at a time, as their own browser's would. It does
// without http.Transport's pool and its two goroutines, whose processor time the server would lose.
type connection struct {
	conn net.Conn
	*bufio.ReadWriter
	unwatch func() bool
}

// RoundTrip connects if it has to. The connection ends with the context of that request.
func (c *connection) RoundTrip(request *http.Request) (*http.Response, error) {
	if c.conn == nil {
		conn, err := new(net.Dialer).DialContext(request.Context(), "tcp", request.URL.Host)
		if err != nil {
			return nil, err
		}
		c.conn, c.ReadWriter = conn, bufio.NewReadWriter(bufio.NewReaderSize(conn, 16<<10), bufio.NewWriter(conn))
		c.unwatch = context.AfterFunc(request.Context(), func() { conn.Close() })
	}
	if err := cmp.Or(request.Write(c.Writer), c.Flush()); err != nil {
		return nil, err
	}
	return http.ReadResponse(c.Reader, request)
}

// close has the next request connect again.
func (c *connection) close() {
	if c.conn != nil {
		c.unwatch()
		c.conn.Close()
		c.conn = nil
	}
}
