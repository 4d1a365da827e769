//! What the gateway allows its connections, of which there are two kinds.

use std::time::{Duration, Instant};

use baton_kit::{Account, Connection};
use futures::future::join_all;
use futures::{StreamExt, stream};

use super::*;
use crate::gateway::EMPTY;

/// The gateway gives up on a request after this long, with the same 503 as for a refusal.
const DEADLINE: Duration = Duration::from_millis(1800);

/// A request that makes a connection one of a kind, and its answer.
type Greeting<'a> = (&'a str, u16);

pub async fn cases(limits: &Section, account: &Account) {
    let answer = async |head: &str| Outcome::from(limits.gateway.connect().await.ask(head).await).or_taken_as(404);
    requests::heads(limits, "/", answer).await;

    let signed = account.signed_request(EMPTY);
    let (stranger, proven) = (("GET / HTTP/1.1\r\n\r\n", 404), (&*signed, 200));
    seats(limits, "Connections that have carried no signed request", stranger).await;
    seats(limits, "Connections that have carried one", proven).await;

    let what = "Bodies on their way in, past the first 32 KiB of each";
    let uploads = async |row: &Row| {
        let most = row.figures[0];
        row.expect_taken(upload(limits, &[stranger, proven], most).await.into());
        for kind in [stranger, proven] {
            let refused = async || Some(upload(limits, &[kind], most + 1).await).filter(|&status| status != 200);
            row.expect_past(eventually("so much arrives before the deadline", refused).await.into());
        }
    };
    limits.case(what, uploads).await;
}

async fn seats(limits: &Section, what: &str, kind: Greeting<'_>) {
    let fill = async |row: &Row| {
        let mut seated = vec![connect(limits, kind).await, connect(limits, kind).await];
        let rest = stream::iter(2..row.figures[0]).map(|_| connect(limits, kind)).buffer_unordered(64);
        seated.extend(rest.collect::<Vec<_>>().await);
        row.expect_taken((seated[0].ask(kind.0).await == kind.1).into());
        let _newcomer = connect(limits, kind).await;
        assert_eq!([seated[0].status().await, seated[1].ask(kind.0).await], [0, kind.1], "{what}");
    };
    limits.case(what, fill).await;
}

/// Has each kind of connection upload `total` bytes past the free ones. 200 stands for no refusal.
async fn upload(limits: &Section, kinds: &[Greeting<'_>], total: usize) -> u16 {
    let shares = kinds.iter().flat_map(|&kind| (0..64).map(move |at| (kind, (total + at) / 64 + (32 << 10))));
    let uploads = join_all(shares.map(async |(kind, share)| (connect(limits, kind).await, share))).await;
    let (filler, start) = (bytes(2 << 20), Instant::now());
    // Each lacks its last byte, so it holds what it has drawn until the deadline.
    let answers = uploads.into_iter().map(async |(mut connection, share)| {
        connection.send(format!("POST /line/x HTTP/1.1\r\ncontent-length: {}\r\n\r\n", share + 1)).await;
        Some(connection.ask(&filler[..share]).await).filter(|_| start.elapsed() < DEADLINE)
    });
    join_all(answers).await.into_iter().flatten().next().unwrap_or(200)
}

async fn connect(limits: &Section, (request, status): Greeting<'_>) -> Connection {
    let mut connection = limits.gateway.connect().await;
    assert_eq!(connection.ask(request).await, status);
    connection
}
