//! The proxy breaks a link and mends it.

use std::time::Duration;

use baton_kit::{Listener, Port, Proxy};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

#[tokio::test]
async fn a_link_can_be_cut_stalled_and_restored() {
    let port = Port::reserve();
    let proxy = Proxy::to(port.address());
    let _server = Listener::serve_on(port, axum::Router::new());
    let call = || baton_kit::http().get(format!("http://{}", proxy.address()));

    proxy.cut();
    assert!(!call().send().await.unwrap_err().is_timeout());
    proxy.stall();
    assert!(call().timeout(Duration::from_millis(200)).send().await.unwrap_err().is_timeout());
    proxy.restore();
    assert_eq!(call().send().await.unwrap().status(), 404);
}

#[tokio::test]
async fn a_severed_connection_stays_open_and_silent_while_new_ones_work() {
    let port = Port::reserve();
    let proxy = Proxy::to(port.address());
    let _server = Listener::serve_on(port, axum::Router::new());
    let (mut old, mut answer) = (TcpStream::connect(proxy.address()).await.unwrap(), [0; 1024]);
    old.write_all(b"GET / HTTP/1.1\r\n\r\n").await.unwrap();
    assert!(old.read(&mut answer).await.unwrap() > 0);

    proxy.sever();
    old.write_all(b"GET / HTTP/1.1\r\n\r\n").await.unwrap();
    assert_eq!(baton_kit::http().get(format!("http://{}", proxy.address())).send().await.unwrap().status(), 404);
    assert!(tokio::time::timeout(Duration::from_millis(200), old.read(&mut answer)).await.is_err());
}
