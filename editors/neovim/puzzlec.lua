-- puzzlec for Neovim 0.12 or later. Copy this file to ~/.config/nvim/plugin/.
vim.filetype.add({ extension = { puz = "puz" } })

vim.lsp.config("puzzlec", {
  cmd = { "puzzlec", "lsp" },
  filetypes = { "puz" },
  settings = { puzzlec = { spoilers = true, timeout = 10 } },
  on_attach = function(client, buffer)
    local options = vim.bo[buffer]
    options.commentstring = "# %s"
    options.expandtab, options.shiftwidth = true, 2
    -- Without a menu, a lone suggestion cannot be accepted, and so never expands its snippet.
    options.completeopt = "menuone,noinsert,popup"
    vim.lsp.completion.enable(true, client.id, buffer)
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("puzzlec")

vim.api.nvim_create_autocmd("FileType", {
  pattern = "puz",
  command = "setlocal foldmethod=expr foldexpr=v:lua.vim.lsp.foldexpr() foldlevel=99",
})
