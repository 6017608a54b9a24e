package load

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"net/http"
	"strings"
)

// A step is an annotator's next task, or the reason for none.
type step struct {
	task  string
	items []int32
	done  bool
}

// A client makes one annotator's requests.
type client struct {
	study  *Study
	way    Way
	header http.Header
	// An answer goes to answerPath and its task's id.
	nextPath, answerPath string
	connection           connection
	reply                bytes.Buffer
}

func newClient(s *Study, way Way, token string) *client {
	if way == API {
		return &client{study: s, way: way, header: bearer(token), nextPath: "/api/v1/task", answerPath: "/api/v1/task/"}
	}
	header := http.Header{"Cookie": {"extrema_work_" + s.ID + "=" + token}, "Content-Type": {"application/x-www-form-urlencoded"}}
	if way == Pages { // Plain forms get a redirect after each answer instead.
		header.Set("X-Scripted", "true")
	}
	return &client{study: s, way: way, header: header, nextPath: "/work/" + s.ID, answerPath: "/work/" + s.ID + "/tasks/"}
}

func (c *client) body(a answer) []byte {
	if c.way == API {
		return []byte(a.json)
	}
	return []byte(a.form)
}

func (c *client) send(ctx context.Context, method, path string, body []byte) (step, error) {
	if err := call(ctx, &http.Client{Transport: &c.connection}, method, c.study.URL+path, c.header, body, &c.reply); err != nil {
		c.connection.close()
		return step{}, err
	}
	if c.way == API {
		return c.study.parseJSON(c.reply.Bytes())
	}
	return c.study.parsePage(c.reply.Bytes()), nil
}

func (s *Study) parseJSON(body []byte) (step, error) {
	var reply struct {
		Task struct {
			ID    string `json:"id"`
			Items []struct {
				Text string `json:"text"`
			} `json:"items"`
		} `json:"task"`
		State string `json:"state"`
	}
	err := json.Unmarshal(body, &reply)
	next := step{task: reply.Task.ID, done: reply.State == "done"}
	for _, item := range reply.Task.Items {
		id, _, _ := strings.Cut(item.Text, " ")
		next.items = append(next.items, s.numberOf[id])
	}
	return next, err
}

// parsePage looks for a few fixed strings. Parsing the HTML would cost the load
// generator more than rendering it costs the server.
func (s *Study) parsePage(page []byte) step {
	_, rest, _ := bytes.Cut(page, []byte(`/tasks/`))
	task, rest, _ := bytes.Cut(rest, []byte(`"`))
	next := step{task: string(task), done: len(task) == 0 && !bytes.Contains(page, []byte("data-waiting"))}
	for {
		if _, rest, _ = bytes.Cut(rest, []byte(s.kind.itemMark)); rest == nil {
			return next
		}
		rest = rest[bytes.Index(rest, []byte(">item-"))+1:]
		next.items = append(next.items, s.numberOf[string(rest[:bytes.IndexAny(rest, " <")])])
	}
}
