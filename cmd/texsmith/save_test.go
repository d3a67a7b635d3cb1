package main

import (
	"context"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/model/store"
)

func TestAWatchedSaveWaitsOnlyForWhatIsLocked(t *testing.T) {
	var messages strings.Builder
	failures := []error{fs.ErrPermission, fs.ErrPermission, io.ErrUnexpectedEOF}
	_, err := newConsole(io.Discard, &messages).patiently(func(context.Context) (_ *store.Receipt, err error) {
		err, failures = failures[0], failures[1:]
		return nil, err
	})(t.Context())
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	require.Equal(t, 1, strings.Count(messages.String(), "permission denied"))
}
