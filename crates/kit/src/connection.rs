//! HTTP by hand, for what a client would not do: stop halfway, or keep to one connection.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::line::sign;
use crate::{Account, Replica};

pub struct Connection(TcpStream);

impl Replica {
    /// To the public port. A test may hold thousands.
    pub async fn connect(&self) -> Connection {
        static RAISE: std::sync::Once = std::sync::Once::new();
        RAISE.call_once(raise_limit_on_files);
        Connection(TcpStream::connect(self.address()).await.expect("cannot connect (is `ulimit -Hn` under 16384?)"))
    }
}

impl Connection {
    /// A server may answer and close before it has read all, so a failure is left for [`Self::status`] to show.
    pub async fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.write_all(bytes.as_ref()).await.ok();
    }

    /// Of the next answer, which must be short. 0 if the server closed the connection instead.
    pub async fn status(&mut self) -> u16 {
        let mut answer = [0; 1024];
        match self.0.read(&mut answer).await {
            Ok(0) | Err(_) => 0,
            Ok(_) => str::from_utf8(&answer["HTTP/1.1 ".len()..][..3]).unwrap().parse().unwrap(),
        }
    }

    pub async fn ask(&mut self, request: impl AsRef<[u8]>) -> u16 {
        self.send(request).await;
        self.status().await
    }
}

impl Account {
    /// LINE's request with this body.
    pub fn signed_request(&self, body: &str) -> String {
        let (id, signature, length) = (&self.webhook_id, sign(&self.channel.secret(), body.as_bytes()), body.len());
        format!("POST /line/{id} HTTP/1.1\r\nx-line-signature: {signature}\r\ncontent-length: {length}\r\n\r\n{body}")
    }
}

fn raise_limit_on_files() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    // macOS has no maximum, and yet refuses to go without a limit.
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(16_384)), maximum }).unwrap();
}
