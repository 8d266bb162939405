//! The sockets on which Jupyter reaches the kernel.

use super::wire::{self, Message, Outbox, SOCKETS};
use anyhow::Result;
use jupyter_zmq_client::{self as jupyter, ConnectionInfo, JupyterMessage};
use serde_json::{Value, json};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;
use tokio::sync::watch;

pub struct Client {
    shell: Outbox,
    iopub: Outbox,
    stdin: Outbox,
    pub requests: Receiver<Message>,
    /// What the student has typed when asked.
    pub answers: Receiver<Message>,
    /// When Stop was last pressed.
    stop: watch::Receiver<Instant>,
}

impl Client {
    /// Stop and shutdown are heard whatever the kernel is doing. The latter is passed on to `shut_down`.
    pub async fn bind(ports: &ConnectionInfo, shut_down: Sender<()>) -> Result<Self> {
        let session = &uuid::Uuid::new_v4().to_string();
        let (stopping, stop) = watch::channel(Instant::now());
        let iopub = jupyter::create_kernel_iopub_xpub_connection(ports, session).await?;
        let (stdin, typed) = jupyter::create_kernel_stdin_connection(ports, session).await?.split();
        let (shell, asked) = jupyter::create_kernel_shell_connection(ports, session).await?.split();
        let control = jupyter::create_kernel_control_connection(ports, session).await?;
        let mut heartbeat = jupyter::create_kernel_heartbeat_connection(ports).await?;

        let ((request, requests), (answer, answers)) = (channel(), channel());
        wire::listen(asked, move |message| request.send(message).map_err(drop));
        wire::listen(typed, move |message| answer.send(message).map_err(drop));
        SOCKETS.spawn(async move { while heartbeat.single_heartbeat().await.is_ok() {} });
        let signalled = stopping.clone();
        SOCKETS.spawn(async move {
            while tokio::signal::ctrl_c().await.is_ok() {
                signalled.send_replace(Instant::now());
            }
        });
        SOCKETS.spawn(async move {
            obey(control, stopping).await;
            shut_down.send(()).ok();
        });
        Ok(Self {
            shell: Outbox::new(shell),
            iopub: Outbox::publishing(iopub),
            stdin: Outbox::new(stdin),
            requests,
            answers,
            stop,
        })
    }

    /// When Stop was pressed, if that was after `request` came.
    pub fn stop_of(&self, request: &Message) -> Option<Instant> {
        Some(*self.stop.borrow()).filter(|stop| *stop > request.received)
    }

    pub fn reply(&self, reply: JupyterMessage) {
        self.shell.send(reply);
    }

    pub fn publish(&self, request: &Message, kind: &str, content: Value) {
        self.iopub.send(request.child(kind, content));
    }

    pub fn ask(&self, request: &Message) {
        // An answer that came too late for its cell is not one to this question.
        self.answers.try_iter().for_each(drop);
        self.stdin.send(request.child("input_request", json!({ "prompt": "", "password": false })));
    }
}

/// Answers on the control channel, until told to shut down.
async fn obey(mut control: jupyter::KernelControlConnection, stopping: watch::Sender<Instant>) {
    loop {
        let order = wire::receive(&mut control).await;
        let content = match order.kind() {
            "kernel_info_request" => kernel_info(),
            "interrupt_request" => {
                stopping.send_replace(order.received);
                json!({ "status": "ok" })
            }
            "shutdown_request" => json!({ "status": "ok", "restart": order.content["restart"] == true }),
            _ => continue,
        };
        control.send(order.reply(content)).await.ok();
        if order.kind() == "shutdown_request" {
            // The reply is written by another task.
            return tokio::time::sleep(std::time::Duration::from_millis(5)).await;
        }
    }
}

pub fn kernel_info() -> Value {
    json!({
        "status": "ok",
        "protocol_version": "5.3",
        "implementation": "descente",
        "implementation_version": env!("CARGO_PKG_VERSION"),
        "banner": "Descente, on evcxr",
        "help_links": [],
        "language_info": {
            "name": "Rust",
            "version": "",
            "mimetype": "text/rust",
            "file_extension": ".rs",
            "pygments_lexer": "rust",
            "codemirror_mode": "rust",
        },
    })
}
