//! Jupyter's messages, with their content left as JSON: evcxr's replies lack fields that the
//! protocol requires, and a request that lacks some must still get its reply.

use jupyter_zmq_client::{
    Connection, JupyterMessage, KernelIoPubXPubConnection, RawMessage, RuntimeError, SubscriptionEvent, UnknownMessage,
};
use serde_json::{Value, json};
use std::sync::LazyLock;
use std::time::Instant;
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use zeromq::{SocketRecv, SocketSend};

/// Drives the sockets, so that the rest of the front needs no `async`.
pub static SOCKETS: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    runtime.expect("cannot start a thread")
});

pub struct Message {
    pub envelope: JupyterMessage,
    pub content: Value,
    pub received: Instant,
}

impl Message {
    pub fn kind(&self) -> &str {
        &self.envelope.header.msg_type
    }

    pub fn text(&self, field: &str) -> &str {
        self.content[field].as_str().unwrap_or_default()
    }

    /// A message that follows from this one.
    pub fn child(&self, kind: &str, content: Value) -> JupyterMessage {
        compose(kind, content).with_parent(&self.envelope)
    }

    pub fn reply(&self, content: Value) -> JupyterMessage {
        self.child(&self.kind().replace("_request", "_reply"), content)
    }
}

pub fn compose(kind: &str, content: Value) -> JupyterMessage {
    JupyterMessage::new(UnknownMessage { msg_type: kind.to_owned(), content }, None)
}

/// The sending side of a socket. A peer that has left misses the messages, which is no fault of ours.
pub struct Outbox(UnboundedSender<JupyterMessage>);

impl Outbox {
    pub fn new(mut connection: Connection<impl SocketSend + Send + 'static>) -> Self {
        let (outbox, mut messages) = unbounded_channel();
        SOCKETS.spawn(async move {
            while let Some(message) = messages.recv().await {
                connection.send(message).await.ok();
            }
        });
        Self(outbox)
    }

    /// Tells each new subscriber the kernel's status. The server waits for one, and would lose half a
    /// second whenever the first had come too early.
    pub fn publishing(mut connection: KernelIoPubXPubConnection) -> Self {
        let (outbox, mut messages) = unbounded_channel::<JupyterMessage>();
        SOCKETS.spawn(async move {
            let mut status = compose("status", json!({ "execution_state": "idle" })).content;
            loop {
                let message = tokio::select! {
                    Some(message) = messages.recv() => message,
                    event = connection.recv_subscription() => match event {
                        Ok(SubscriptionEvent::Subscribe(_)) => JupyterMessage::new(status.clone(), None),
                        _ => continue,
                    },
                };
                if message.message_type() == "status" {
                    status = message.content.clone();
                }
                connection.send(message).await.ok();
            }
        });
        Self(outbox)
    }

    pub fn send(&self, message: JupyterMessage) {
        self.0.send(message).ok();
    }
}

/// The next message that is well formed and signed.
pub async fn receive(connection: &mut Connection<impl SocketRecv>) -> Message {
    loop {
        let parts = connection.socket.recv().await.map_err(RuntimeError::from);
        match parts.and_then(|parts| RawMessage::from_multipart(parts, &connection.mac)).ok().and_then(decode) {
            Some(message) => return message,
            None => tokio::time::sleep(super::TICK).await,
        }
    }
}

fn decode(raw: RawMessage) -> Option<Message> {
    let mut envelope = compose("", Value::Null).with_zmq_identities(raw.zmq_identities);
    envelope.header = serde_json::from_slice(&raw.jparts[0]).ok()?;
    envelope.parent_header = serde_json::from_slice(&raw.jparts[1]).ok();
    Some(Message { envelope, content: serde_json::from_slice(&raw.jparts[3]).ok()?, received: Instant::now() })
}

/// Gives each message to `deliver`, until that fails or the task is aborted.
pub fn listen<E>(
    mut connection: Connection<impl SocketRecv + Send + 'static>,
    deliver: impl Fn(Message) -> Result<(), E> + Send + 'static,
) -> tokio::task::JoinHandle<()> {
    SOCKETS.spawn(async move {
        loop {
            let message = receive(&mut connection).await;
            if deliver(message).is_err() {
                return;
            }
        }
    })
}
