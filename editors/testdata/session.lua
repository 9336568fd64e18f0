-- Mends broken.puz as a user would, and prints what Neovim shows at each step.
local function show(what, text)
  io.stdout:write(what, ": ", text, "\n")
end

local function await(what, find)
  local found
  vim.wait(30000, function()
    found = find()
    return found
  end, 10)
  return found or error("gave up waiting for " .. what)
end

-- The text that a feature has drawn in the buffer, which is not part of the file.
local function drawn(namespace)
  vim.cmd("redraw!")
  local chunks = {}
  for name, id in pairs(vim.api.nvim_get_namespaces()) do
    if name:find(namespace, 1, true) then
      for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, id, 0, -1, { details = true })) do
        vim.list_extend(chunks, mark[4].virt_text or mark[4].virt_lines[1])
      end
    end
  end
  return vim.trim(vim.iter(chunks):map(function(chunk) return chunk[1] end):join(""))
end

vim.cmd.edit("testdata/broken.puz")

local problem = await("a diagnostic", function() return vim.diagnostic.get(0)[1] end)
local underlined = vim.api.nvim_buf_get_text(0, problem.lnum, problem.col, problem.end_lnum, problem.end_col, {})
show("diagnostic", problem.code .. " on " .. underlined[1])

vim.api.nvim_win_set_cursor(0, { problem.lnum + 1, problem.col })
vim.lsp.buf.code_action({ apply = true, context = { only = { "quickfix" } } })
await("the fix", function() return vim.bo.modified end)
show("fixed", vim.api.nvim_get_current_line())
await("the diagnostic to clear", function() return #vim.diagnostic.get(0) == 0 end)

await("the lens to say unique", function() return drawn("lsp.codelens"):find("unique") end)
show("lens", drawn("lsp.codelens"))

vim.lsp.buf.hover()
local popup = await("a hover", function() return vim.b.lsp_floating_preview end)
show("hover", table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(popup), 0, -1, true), " "))
