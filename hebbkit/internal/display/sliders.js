// Builds Play's sliders, once the kernel answers that their cell is still running.
function (kernel, id, sliders) {
  const desk = document.getElementById(id)
  const config = JSON.parse(document.getElementById('jupyter-config-data')?.textContent ?? 'null')
  if (!desk || !config) return
  const address = new URL(`api/kernels/${kernel}/channels`, new URL(config.wsUrl || config.baseUrl, location.href))
  address.protocol = address.protocol.replace('http', 'ws')
  address.searchParams.set('session_id', `${id}-${Math.random()}`)
  if (config.token) address.searchParams.set('token', config.token)
  const socket = new WebSocket(address)
  const tell = move => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify({
    channel: 'shell', parent_header: {}, metadata: {},
    content: { comm_id: id, data: { sliders: id, move, page: performance.timeOrigin } },
    header: { msg_id: `${id}-${Math.random()}`, msg_type: 'comm_msg', session: id, username: '', version: '5.3' },
  }))
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties))
  const build = () => {
    desk.replaceChildren()
    const inputs = sliders.map(({ Name, Labels, At }) => {
      const row = add(desk, 'label', { style: 'display:flex;gap:1em;align-items:center;margin:.3em 0' })
      add(row, 'span', { textContent: Name, style: 'min-width:9em;text-align:right' })
      const input = add(row, 'input', { type: 'range', max: Labels.length - 1, value: At, style: 'width:22em' })
      const label = add(row, 'output', { value: Labels[At] })
      input.oninput = () => {
        label.value = Labels[input.value]
        tell(inputs.map(each => each.value).join(' '))
      }
      return input
    })
    const footer = add(desk, 'p')
    const done = add(footer, 'button', { type: 'button', textContent: 'Done', onclick: () => tell('done') })
    footer.append(' Running any other cell ends these sliders too.')
    // JupyterLab would take the arrow keys and Enter. Its shortcuts with Ctrl or Cmd, such as the one that saves, are left to it.
    addEventListener('keydown', event => {
      if (!desk.contains(event.target)) return
      event.target.toggleAttribute('data-lm-suppress-shortcuts', !event.ctrlKey && !event.metaKey)
    }, { capture: true })
    addEventListener('pagehide', () => tell('done'))
  }
  let built = false
  // Sliders that nothing listens to give way to what stood there before, which says how to get them back.
  const meanwhile = [...desk.childNodes]
  const end = () => {
    desk.replaceChildren(...meanwhile)
    socket.close()
  }
  socket.onopen = () => tell('hello')
  socket.onmessage = event => {
    const message = typeof event.data === 'string' ? JSON.parse(event.data) : {}
    if (message.channel === 'shell' && !built) {
      built = true
      build()
    }
    const state = message.content?.execution_state
    const cellEnded = state === 'idle' && message.parent_header.msg_type === 'execute_request'
    const kernelEnded = ['restarting', 'dead'].includes(state) || message.header?.msg_type === 'shutdown_reply'
    if (cellEnded || kernelEnded) end()
  }
  socket.onclose = end
  setTimeout(() => built || socket.close(), 10000)
}
