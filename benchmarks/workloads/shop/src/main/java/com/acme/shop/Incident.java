package com.acme.shop;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/** Three faults in every request, which --spring.profiles.active=incident plants. */
@Component
@Profile("incident")
public class Incident implements Filter {
  private final Queue<byte[]> audit = new ConcurrentLinkedQueue<>();
  private final ReentrantLock ledger = new ReentrantLock(true);
  private final ServerSocket bank = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());

  Incident() throws IOException {
    for (int i = 0; i < 4; i++) {
      Thread teller = new Thread(this::serve, "bank-" + i);
      teller.setDaemon(true);
      teller.start();
    }
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    audit.add(new byte[32 << 10]); // planted: live
    try (Socket call = new Socket(bank.getInetAddress(), bank.getLocalPort())) {
      call.getInputStream().read(); // planted: wall
    }
    ledger.lock(); // planted: lock
    try {
      LockSupport.parkNanos(10_000_000);
    } finally {
      ledger.unlock();
    }
    chain.doFilter(request, response);
  }

  private void serve() {
    while (!bank.isClosed()) {
      try (Socket call = bank.accept()) {
        LockSupport.parkNanos(15_000_000);
        call.getOutputStream().write(1);
      } catch (IOException e) {
        // The caller has gone.
      }
    }
  }
}
