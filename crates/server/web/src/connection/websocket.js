/** @type {import("../../types.js").OpenTransport} */
export function openWebSocket(onMessage, onEnd) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  socket.onmessage = (event) => onMessage(JSON.parse(event.data));
  socket.onclose = onEnd;
  return {
    send: (request) => socket.send(JSON.stringify(request)),
    close() {
      socket.onmessage = null;
      socket.onclose = null;
      // Closing a socket that is still connecting can break later ones in Safari.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    },
  };
}
