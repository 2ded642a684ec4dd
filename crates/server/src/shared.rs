use crate::access::Access;
use crate::classroom::Classrooms;
use crate::connection_limit::ConnectionLimit;
use crate::context::Services;
use crate::lobby::Lobby;
use crate::quota::Quotas;
use crate::records::{Reader, Register, random_secret, sha256};
use crate::table::Table;
use crate::transport::{Mailboxes, TlsConfig, UnsentBytes};
use crate::web::Site;
use parking_lot::Mutex;
use std::net::IpAddr;
use std::sync::Arc;

/// All that the connections have in common.
pub struct Shared {
    pub services: Arc<Services>,
    pub server_id: String,
    pub tls: TlsConfig,
    pub site: Arc<Site>,
    pub lobby: Arc<Mutex<Lobby<Table>>>,
    pub classrooms: Arc<Classrooms>,
    pub access: Access,
    pub quotas: Quotas,
    pub player_connections: Arc<ConnectionLimit>,
    pub page_connections: Arc<ConnectionLimit>,
    pub unsent: Arc<UnsentBytes>,
    pub mailboxes: Mailboxes,
    /// New for each run and never stored, so no address can be worked out from the records.
    network_secret: [u8; 16],
}

impl Shared {
    pub fn new(services: Arc<Services>, register: Register, site: Site) -> anyhow::Result<Self> {
        let settings = &services.settings;
        let is_public = settings.public_url.is_some();
        let only_classes = register.only_classes.unwrap_or(is_public);
        let lobby = Lobby::new(services.namesakes.clone(), only_classes, is_public);
        let lobby = Arc::new(Mutex::new(lobby));
        let reader = Reader::open(&settings.data_dir)?;
        Ok(Self {
            server_id: register.server_id,
            tls: TlsConfig::new(&register.tls_key)?,
            site: Arc::new(site),
            classrooms: Classrooms::start(&reader, &services, lobby.clone())?,
            lobby,
            access: Access::new(reader.invitations()?),
            quotas: Quotas::default(),
            player_connections: ConnectionLimit::new(settings.max_connections),
            page_connections: ConnectionLimit::new(settings.max_page_connections),
            unsent: Arc::default(),
            mailboxes: Mailboxes::default(),
            network_secret: random_secret().to_be_bytes(),
            services,
        })
    }

    /// Stands for an address in a class's record, so that no address is ever stored.
    pub fn network_of(&self, address: IpAddr) -> u32 {
        let [a, b, c, d, ..] =
            sha256(&[&self.network_secret, address.to_string().as_bytes()].concat());
        u32::from_be_bytes([a, b, c, d])
    }
}
