package lsp

import (
	"context"

	"github.com/puzzlec/puzzlec/internal/lsp/protocol"
	"github.com/puzzlec/puzzlec/internal/lsp/rpc"
)

// A feature is a request about an open file.
type feature struct {
	capability string // its name in the answer to initialize; "" if another's covers it
	options    any    // the value under that name
	answer     func(*query) (any, error)
}

// A query is one such request, with the version that was current when it arrived.
type query struct {
	*analysis
	params   queryParams
	file     *openFile
	client   *protocol.ClientCapabilities
	settings settings
	ctx      context.Context // ends when the request is cancelled
	waiting  context.Context // ends also when the file is edited or closed, so that old versions do not pile up
}

// queryParams has the parameters of every feature.
type queryParams struct {
	TextDocument protocol.TextDocument
	Position     protocol.Position
	Range        protocol.Range
	NewName      string
	Context      struct {
		IncludeDeclaration bool
		Only               []string
	}
}

func (s *server) capabilities() object {
	const incremental = 2
	all := object{"positionEncoding": "utf-16", "textDocumentSync": object{"openClose": true, "change": incremental}}
	for _, f := range s.features {
		if f.capability != "" {
			all[f.capability] = f.options
		}
	}
	if s.client.TextDocument.Rename.PrepareSupport {
		all["renameProvider"] = object{"prepareProvider": true}
	}
	return all
}

// startQuery settles what a request is about, and leaves the answer to a goroutine.
func (s *server) startQuery(ctx context.Context, m rpc.Message) error {
	asked, found := s.features[m.Method]
	if !found {
		return rpc.Errorf(rpc.MethodNotFound, "there is no method %q", m.Method)
	}
	params, err := rpc.Decode[queryParams](m.Params)
	if err != nil {
		return err
	}
	f, err := s.file(params.TextDocument.URI)
	if err != nil {
		return err
	}
	q, v := &query{params: params, file: f, client: &s.client, settings: *s.settings.Load()}, f.current()
	ctx, cancel := context.WithCancel(ctx)
	s.cancels.Store(string(m.ID), cancel)
	s.requests.Go(func() {
		defer cancel()
		var result any
		err := s.guard(func() (err error) {
			result, err = q.run(ctx, v, asked)
			return err
		})
		if ctx.Err() != nil {
			err = rpc.Errorf(rpc.RequestCancelled, "the request was cancelled")
		}
		s.cancels.Delete(string(m.ID))
		s.out.Reply(m.ID, result, err)
	})
	return nil
}

func (q *query) run(ctx context.Context, v *version, asked feature) (any, error) {
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(v.ctx, cancel)()
	q.ctx, q.waiting, q.analysis = ctx, waiting, v.analysis()
	return asked.answer(q)
}
