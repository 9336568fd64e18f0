-- puzzlec for Neovim 0.12 or later. Copy this file to ~/.config/nvim/plugin/.
vim.filetype.add({ extension = { puz = "puz" } })

vim.lsp.config("puzzlec", {
  cmd = { "puzzlec", "lsp" },
  filetypes = { "puz" },
  settings = { puzzlec = { spoilers = true, timeout = 10 } },
  on_attach = function(_, buffer)
    vim.bo[buffer].commentstring = "# %s"
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("puzzlec")
