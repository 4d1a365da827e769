//! The subcommands. They need only the database, and each migrates it first.

use std::process::ExitCode;

use anyhow::{Context, Result};
use baton_config::{DatabaseSettings, EncryptionSettings, UserSettings, command};
use baton_user::roster::{self, NewUser, Role};
use baton_user::token::{self, NewToken};
use baton_user::{User, password};
use baton_vault::Vault;
use clap::{ArgMatches, Command, FromArgMatches, Parser};
use sqlx::PgPool;

/// Bring the database's schema up to date, and exit
#[derive(Parser)]
#[command(name = "migrate")]
struct Migrate {
    #[command(flatten)]
    database: DatabaseSettings,
}

/// Add a user, and print a link for setting their password and then an API token
#[derive(Parser)]
#[command(name = "add")]
struct AddUser {
    /// Let them manage users, providers and Work
    #[arg(long)]
    admin: bool,
    #[command(flatten)]
    user: UserSettings,
}

/// Print a new link for setting a user's password
#[derive(Parser)]
#[command(name = "link")]
struct LinkUser {
    #[command(flatten)]
    user: UserSettings,
}

/// Encrypt all stored values again with the first key, and say whether the other keys can go
///
/// Run it once every worker and scheduler has this ENCRYPTION_KEY. They keep running. If it is interrupted,
/// run it again.
#[derive(Parser)]
#[command(name = "reencrypt")]
struct Reencrypt {
    #[command(flatten)]
    database: DatabaseSettings,
    #[command(flatten)]
    encryption: EncryptionSettings,
}

pub fn commands() -> [Command; 3] {
    let group = |name, about| Command::new(name).about(about).subcommand_required(true).arg_required_else_help(true);
    [
        command::<Migrate>(),
        group("user", "Manage users").subcommands([command::<AddUser>(), command::<LinkUser>()]),
        group("key", "Rotate the encryption key").subcommand(command::<Reencrypt>()),
    ]
}

pub fn run(name: &str, matches: &ArgMatches) -> ExitCode {
    let (name, matches) = matches.subcommand().unwrap_or((name, matches));
    let chore = async {
        match name {
            "add" => add_user(AddUser::from_arg_matches(matches)?).await,
            "link" => link_user(LinkUser::from_arg_matches(matches)?).await,
            "reencrypt" => reencrypt(Reencrypt::from_arg_matches(matches)?).await,
            _ => open(&Migrate::from_arg_matches(matches)?.database).await.map(drop),
        }
    };
    baton_service::run(tokio::runtime::Builder::new_current_thread(), async |stop| {
        stop.run_until_cancelled(chore).await.context("interrupted")?
    })
}

async fn add_user(AddUser { admin, user: settings }: AddUser) -> Result<()> {
    let db = open(&settings.database).await?;
    let role = if admin { Role::Admin } else { Role::User };
    let user = roster::add(&db, NewUser { username: settings.name.clone(), role, ..NewUser::default() }).await?;
    let issued = token::create(&db, &user, NewToken { name: "First token".into(), ..NewToken::default() }).await?;
    print_link(&db, &user, &settings).await?;
    println!("Their API token, which is shown only now:\n{}", issued.token);
    Ok(())
}

async fn link_user(LinkUser { user: settings }: LinkUser) -> Result<()> {
    let db = open(&settings.database).await?;
    print_link(&db, &roster::named(&db, &settings.name).await?, &settings).await
}

async fn print_link(db: &PgPool, user: &User, settings: &UserSettings) -> Result<()> {
    let link = password::link(db, user.id, settings.public_url.as_ref()).await?;
    println!("{} can set a password, once, at:\n{}", user.username, link.url);
    Ok(())
}

async fn reencrypt(Reencrypt { database, encryption }: Reencrypt) -> Result<()> {
    let (db, vault) = (open(&database).await?, Vault::new(&encryption));
    baton_keys::reencrypt(&db, &vault, |column, values| println!("{column}: {values} re-encrypted")).await?;
    println!("Only the first key ({}) is needed now. Any other can go from ENCRYPTION_KEY.", vault.key_ids()[0]);
    println!("Keep an old key for as long as you keep a backup from before now.");
    Ok(())
}

async fn open(settings: &DatabaseSettings) -> Result<PgPool> {
    let db = baton_database::connect(settings).await?;
    baton_database::migrate(&db).await?;
    Ok(db)
}
