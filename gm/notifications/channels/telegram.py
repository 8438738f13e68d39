from django.conf import settings

from gm.notifications.channels.base import ChannelType
from gm.notifications.telegram_letters import send

CHANNEL = ChannelType(2, None, send, is_set_up=lambda: bool(settings.TELEGRAM_BOT_TOKEN))
