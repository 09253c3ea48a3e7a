package dev.gamebase.local.internal.web;

import dev.gamebase.server.internal.process.UserError;
import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Chooses the one address on which {@code dev --lan} listens besides 127.0.0.1. It is never a public one. */
public final class LanAddress {
    private LanAddress() {}

    /** Returns the given address, or for an empty text this machine's private address. */
    public static String of(String given) {
        if (given.isEmpty()) {
            return onlyPrivateOne(ownAddresses());
        }
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(given.strip());
        if (!(address instanceof Inet4Address)
                || !(address.isSiteLocalAddress() || address.isLoopbackAddress())
                || address.equals(NetUtil.LOCALHOST4)) {
            throw new UserError(
                    "--lan takes this machine's IPv4 address in a private network, such as 192.168.1.20, and '" + given
                            + "' is not one. For the internet use gamebase serve");
        }
        return address.getHostAddress();
    }

    static String onlyPrivateOne(List<InetAddress> addresses) {
        List<String> found = addresses.stream()
                .filter(address -> address instanceof Inet4Address && address.isSiteLocalAddress())
                .map(InetAddress::getHostAddress)
                .toList();
        if (found.size() != 1) {
            throw new UserError(
                    found.isEmpty()
                            ? "This machine has no address in a private network: connect it to the phone's"
                            : "This machine is in several networks. Name the phone's: --lan "
                                    + String.join(" or --lan ", found));
        }
        return found.get(0);
    }

    private static List<InetAddress> ownAddresses() {
        try {
            List<InetAddress> addresses = new ArrayList<>();
            for (NetworkInterface network : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                // A point-to-point link is a VPN, which is not the local network.
                if (network.isUp() && !network.isPointToPoint()) {
                    network.inetAddresses().forEach(addresses::add);
                }
            }
            return addresses;
        } catch (SocketException e) {
            throw new UserError("Cannot list this machine's addresses, so give --lan one: " + e.getMessage(), e);
        }
    }
}
