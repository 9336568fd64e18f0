package lsp

func features() map[string]feature { return map[string]feature{} }
